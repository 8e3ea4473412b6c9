// Builds the pages of the release EXGEN_RELEASE into ./dist. The working folder is an empty one, made for this.
import { cpSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { build } from 'astro';
import { writeAssets } from './assets.ts';

const root = process.cwd();
const locate = (module: string): string => Bun.resolveSync(module, import.meta.dirname);

cpSync(join(import.meta.dirname, 'web'), join(root, 'src'), { recursive: true });
symlinkSync(dirname(dirname(locate('astro/package.json'))), join(root, 'node_modules'));

await build({
  root,
  configFile: false,
  logLevel: 'error',
  cacheDir: './cache',
  build: { format: 'file' },
  vite: {
    cacheDir: join(root, 'cache'),
    plugins: [
      {
        // Bun loads our packages from where they are, so only the pages are bundled.
        name: 'exgen-packages',
        enforce: 'pre',
        resolveId: (id: string) => (id.startsWith('@exgen/') ? { id: locate(id), external: 'absolute' } : undefined),
      },
    ],
  },
});
await writeAssets(join(root, 'dist'));
