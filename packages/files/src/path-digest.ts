import { readdirSync, realpathSync, type Stats, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { isSystemFileInVersion1 } from '@exgen/migrations';
import { digestJson } from '@exgen/protocol';
import { isIgnored, isSystemFile } from './ignored.ts';
import { digestFile } from './lines.ts';

const LARGE_BYTES = 2 ** 20;

// Named files are checked before every try, and one may be a model of many gigabytes.
const largeFiles = new Map<string, string>();

/** The digest of one of the user's own files or folders, of any size: `recorded`, if that still fits. Links are followed. */
export function pathDigest(path: string, recorded?: string): string {
  const digest = digestAll(path, isSystemFile, []);
  const differs = recorded !== undefined && recorded !== digest;
  return differs && digestAll(path, isSystemFileInVersion1, []) === recorded ? recorded : digest;
}

function digestAll(path: string, isSystem: typeof isSystemFile, above: readonly string[]): string {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats?.isFile()) return fileDigest(path, stats);
  if (!stats?.isDirectory() || above.includes(realpathSync(path))) return digestJson(null);
  const names = readdirSync(path);
  const within = [...above, realpathSync(path)];
  const entries = names
    .filter((name) => !isIgnored(name, names, isSystem))
    .map((name) => [name.normalize('NFC'), digestAll(join(path, name), isSystem, within)]);
  return digestJson(Object.fromEntries(entries));
}

/** Those of the paths, relative to `folder`, that no longer have their digest. */
export function changedFiles(digests: Readonly<Record<string, string>>, folder: string): string[] {
  return Object.keys(digests).filter((path) => pathDigest(resolve(folder, path), digests[path]) !== digests[path]);
}

function fileDigest(path: string, { dev, ino, size, ctimeMs }: Stats): string {
  const key = [dev, ino, size, ctimeMs].join();
  const digest = largeFiles.get(key) ?? digestFile(path);
  if (size > LARGE_BYTES) largeFiles.set(key, digest);
  return digest;
}
