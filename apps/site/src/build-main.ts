// Builds the pages of the release EXGEN_RELEASE, or of EXGEN_LEADERBOARD, into ./dist of a folder that was made for this.
import { cpSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { build } from 'astro';
import { writeAssets } from './assets.ts';
import { saveFigures } from './figures/figures.ts';
import { FIGURES } from './view/paths.ts';
import { loadRanking } from './view/ranking.ts';

const root = process.cwd();
const locate = (module: string): string => Bun.resolveSync(module, import.meta.dirname);

cpSync(join(import.meta.dirname, 'web'), join(root, 'src'), { recursive: true });
if (process.env.EXGEN_LEADERBOARD) {
  // A leaderboard has pages of its own, but for the comparisons.
  const [pages, own] = [join(root, 'src/pages'), join(root, 'src/leaderboard')];
  renameSync(join(pages, '[comparisons].astro'), join(own, '[comparisons].astro'));
  rmSync(pages, { recursive: true });
  renameSync(own, pages);
}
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
saveFigures(loadRanking().summary, join(root, 'dist', FIGURES));
