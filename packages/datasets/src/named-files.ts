import { readdirSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, normalize, relative } from 'node:path';
import { isFolder, isIgnored, isPlainPath, spelledOnDisk, valueAt } from '@exgen/files';
import { type Problem, problemsError } from '@exgen/protocol';
import { exactnessOf } from './file-format.ts';
import { FORMATS } from './formats/list.ts';
import { type DatasetSource, readRows } from './rows.ts';
import { listShards } from './shards.ts';

/**
 * A dataset's file, and all under its folder that a case names by a text that starts with `./`: briefs, checkers, and
 * what a process evaluator reads. The paths are relative to that folder.
 */
export function datasetFiles(file: DatasetSource): string[] {
  const problems: Problem[] = [];
  const { path } = file;
  const { rows } = readRows({ ...file, limit: undefined }, problems, exactnessOf(FORMATS, file.columns));
  const named = new Set(rows.flatMap(({ source, at }) => pathsIn(valueAt(source.value, at))));
  if (problems.length > 0) throw problemsError(problems);
  const folder = dirname(path);
  const files = [...named]
    .filter(isPlainPath)
    .flatMap((each) => filesAt(folder, relative(folder, spelledOnDisk(join(folder, each))), []));
  const own = isFolder(path) ? listShards(path, file.split).map((shard) => relative(folder, shard)) : [basename(path)];
  return [...new Set([...own, ...files.sort()])];
}

function pathsIn(value: unknown): string[] {
  if (typeof value === 'string') return value.startsWith('./') ? [normalize(value.trim()).replace(/\/$/, '')] : [];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(pathsIn) : [];
}

function filesAt(folder: string, path: string, above: readonly string[]): string[] {
  let real: string;
  try {
    real = realpathSync(join(folder, path));
  } catch {
    // Any text may start with ./, such as the input of a test.
    return [];
  }
  if (statSync(real).isFile()) return [path];
  if (!statSync(real).isDirectory() || above.includes(real)) return [];
  const names = readdirSync(real);
  return names.flatMap((name) => (isIgnored(name, names) ? [] : filesAt(folder, `${path}/${name}`, [...above, real])));
}
