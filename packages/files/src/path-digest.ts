import { readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { digestBytes, digestJson } from '@exgen/protocol';
import { isIgnored } from './tree.ts';

/** The digest of one of the user's own files or folders, of any size. Links are followed. */
export function pathDigest(path: string, above: readonly string[] = []): string {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats?.isFile()) return digestBytes(readFileSync(path));
  if (!stats?.isDirectory() || above.includes(realpathSync(path))) return digestJson(null);
  const names = readdirSync(path);
  const within = [...above, realpathSync(path)];
  const entries = names
    .filter((name) => !isIgnored(name, names))
    .map((name) => [name.normalize('NFC'), pathDigest(join(path, name), within)]);
  return digestJson(Object.fromEntries(entries));
}
