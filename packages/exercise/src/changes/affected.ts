import { existsSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { isFile, isInside, realPath } from '@exgen/files';
import { ExgenError } from '@exgen/protocol';
import { COURSE_FILE } from '../course/top.ts';
import type { FoundExercise } from '../find.ts';
import { recordUses, type Uses } from './used-paths.ts';

/**
 * The exercises that one of the changed files belongs to, is read for, or describes. A file may have been deleted.
 * `onBranch` gives the files that have changed on another branch.
 */
export async function affectedBy(
  files: readonly string[],
  found: readonly FoundExercise[],
  onBranch: (ref: string) => string[] = () => [],
): Promise<FoundExercise[]> {
  const changed = files.map(withRealFolder);
  const homes = found.map(ownPath);
  // Nothing reads a shared file that is gone, so every exercise that could have found it counts.
  const emptied = changed.filter((path) => !existsSync(path) && !overlap([path], homes)).map((path) => dirname(path));
  const described = changed.filter((path) => basename(path) === COURSE_FILE).map((path) => dirname(path));
  const affected: FoundExercise[] = [];
  for (const exercise of found) {
    const own = ownPath(exercise);
    const { used, onBranches } = overlap(changed, [own]) ? { used: [own], onBranches: [] } : await usedPaths(exercise);
    const isAffected =
      overlap(changed, used) ||
      onBranches.some(({ ref, path }) => overlap(onBranch(ref), [realPath(path)])) ||
      described.some((folder) => isInside(folder, own)) ||
      emptied.some((folder) => [own, ...used].some((path) => isInside(folder, path)));
    if (isAffected) affected.push(exercise);
  }
  return affected;
}

/** The real path of the exercise's folder, or of the file that holds it. */
export function ownPath({ path }: Pick<FoundExercise, 'path'>): string {
  const holders = existsSync(path)
    ? []
    : [...path.matchAll(/#|(?<=\.zip)\//gi)].map(({ index }) => path.slice(0, index));
  return realPath(holders.find(isFile) ?? path);
}

async function usedPaths({ read, folder }: FoundExercise): Promise<{ used: string[] } & Pick<Uses, 'onBranches'>> {
  let origins: string[] = [];
  const { onDisk, onBranches } = await recordUses(async () => {
    const imported = await read().catch((error) => (error instanceof ExgenError ? undefined : Promise.reject(error)));
    origins = [...(imported?.origins.values() ?? [])].map((origin) => resolve(folder, origin));
  });
  // A link counts, and so does what it points to.
  const used = [...new Set([...onDisk, ...origins])].flatMap((path) => [withRealFolder(path), realPath(path)]);
  return { used, onBranches };
}

function withRealFolder(path: string): string {
  return join(realPath(dirname(resolve(path))), basename(resolve(path)));
}

/** Either may be a folder: git names a submodule as one change. */
function overlap(some: readonly string[], others: readonly string[]): boolean {
  return some.some((one) => others.some((other) => `${one}/`.startsWith(`${other}/`) || other.startsWith(`${one}/`)));
}
