import { readdirSync, realpathSync, type Stats, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { digestJson } from '@exgen/protocol';
import { digestFile } from './lines.ts';
import { isIgnored } from './tree.ts';

const LARGE_BYTES = 2 ** 20;

// Named files are checked before every try, and one may be a model of many gigabytes.
const largeFiles = new Map<string, string>();

/** The digest of one of the user's own files or folders, of any size. Links are followed. */
export function pathDigest(path: string, above: readonly string[] = []): string {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats?.isFile()) return fileDigest(path, stats);
  if (!stats?.isDirectory() || above.includes(realpathSync(path))) return digestJson(null);
  const names = readdirSync(path);
  const within = [...above, realpathSync(path)];
  const entries = names
    .filter((name) => !isIgnored(name, names))
    .map((name) => [name.normalize('NFC'), pathDigest(join(path, name), within)]);
  return digestJson(Object.fromEntries(entries));
}

/** Those of the paths, relative to `folder`, that no longer have their digest. */
export function changedFiles(digests: Readonly<Record<string, string>>, folder: string): string[] {
  return Object.keys(digests).filter((path) => pathDigest(resolve(folder, path)) !== digests[path]);
}

function fileDigest(path: string, { dev, ino, size, ctimeMs }: Stats): string {
  const key = [dev, ino, size, ctimeMs].join();
  const digest = largeFiles.get(key) ?? digestFile(path);
  if (size > LARGE_BYTES) largeFiles.set(key, digest);
  return digest;
}
