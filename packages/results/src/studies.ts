import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { type Combined, combineStudies } from '@exgen/analysis';
import { isFolder, isSystemFile } from '@exgen/files';
import { findRun, isRun } from '@exgen/ledger';
import { listSome, unlessRefused } from '@exgen/protocol';
import { isRelease } from '@exgen/release';
import { openResults } from './open.ts';

/** A folder of releases may keep each in a folder of its group or its year. */
const DEEPEST = 2;

/** The results of runs, releases and folders of releases, in one table. Every release is verified. */
export function openStudies(sources: readonly string[]): Combined {
  const { paths, warnings } = findStudies(sources);
  const combined = combineStudies(paths.map(openResults));
  return { ...combined, warnings: [...warnings, ...combined.warnings] };
}

/** Puts the releases in place of each folder of them, and takes each folder once. */
export function findStudies(sources: readonly string[]): { paths: string[]; warnings: string[] } {
  const warnings: string[] = [];
  const all = sources.flatMap((source) => {
    if (!isFolder(source) || isRelease(source) || unlessRefused(() => findRun(source))) return source;
    const { releases, others } = search(source, DEEPEST);
    if (releases.length > 0 && others.length > 0)
      warnings.push(`Left out, since no unpacked release is there: ${listSome(others)}.`);
    return releases.length > 0 ? releases : source;
  });
  const byFolder = Map.groupBy(all, (path) => (existsSync(path) ? realpathSync(path) : path));
  for (const [path, ...again] of byFolder.values())
    if (again.length > 0) warnings.push(`${path} is given more than once, and counts once.`);
  return { paths: [...byFolder.values()].flatMap((same) => same.slice(0, 1)), warnings };
}

/** `others` may have been meant as releases. A site that was built among them has copies of their files. */
function search(folder: string, depth: number): { releases: string[]; others: string[] } {
  const found = readdirSync(folder)
    .filter((name) => !name.startsWith('.') && !isSystemFile(name))
    .sort()
    .map((name) => {
      const path = join(folder, name);
      if (!isFolder(path)) return { releases: [], others: /\.(zip|tar|tar\.gz|tgz)$/i.test(name) ? [path] : [] };
      if (existsSync(join(path, '.exgen-site'))) return { releases: [], others: [] };
      if (isRelease(path)) return { releases: [path], others: [] };
      const below = depth > 1 && !isRun(path) ? search(path, depth - 1) : undefined;
      return below?.releases.length ? below : { releases: [], others: [path] };
    });
  return { releases: found.flatMap(({ releases }) => releases), others: found.flatMap(({ others }) => others) };
}
