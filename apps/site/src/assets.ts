import { cpSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { mathsFonts, mathsStyles, statementStyles } from '@exgen/markdown';

const FONT = fileURLToPath(import.meta.resolve('@fontsource-variable/inter/files/inter-latin-wght-normal.woff2'));

const STYLES = [
  'base',
  'signs',
  'navigation',
  'layout',
  'tables',
  'charts',
  'results',
  'failures',
  'attempt-table',
  'attempt',
  'code',
];

/** Astro would link these from the root of the host, which rules out a base path and opening the site from disk. */
export async function writeAssets(site: string): Promise<void> {
  const folder = join(site, 'assets');
  const styles = STYLES.map((name) => readFileSync(join(import.meta.dirname, 'styles', `${name}.css`), 'utf8'));
  await Bun.write(join(folder, 'style.css'), [...styles, statementStyles()].join('\n'));
  if (hasMaths(site)) await writeMaths(folder);
  await Bun.build({
    entrypoints: [join(import.meta.dirname, 'browser/attempt-table.ts')],
    outdir: folder,
    format: 'iife',
  });
  cpSync(FONT, join(folder, 'inter.woff2'));
  cpSync(join(dirname(FONT), '../LICENSE'), join(folder, 'inter-license.txt'));
}

function hasMaths(site: string): boolean {
  const pages = new Bun.Glob('{attempts,cases}/*.html').scanSync({ cwd: site, absolute: true });
  return Iterator.from(pages).some((page) => readFileSync(page).includes('<math'));
}

/** Only a page with a formula links to these. */
async function writeMaths(folder: string): Promise<void> {
  await Bun.write(join(folder, 'maths.css'), mathsStyles({ hasFonts: true }));
  for (const [name, path] of Object.entries(mathsFonts())) cpSync(path, join(folder, name));
}
