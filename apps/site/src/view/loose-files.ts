import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isSystemFile } from '@exgen/files';

/**
 * The files of a release that are also offered one by one. No host takes these names for pages. Where a host names no
 * type, a browser guesses it from the first character, so a file that starts like markup stays in the archive.
 */
export function looseFiles(release: string): string[] {
  return readdirSync(release)
    .filter((name) => /\.(json|jsonl|csv|cff)$|^SHA256SUMS/.test(name) && !isSystemFile(name))
    .filter((name) => !/^\W*</.test(readFileSync(join(release, name)).toString('latin1', 0, 2048)))
    .sort(new Intl.Collator('en').compare);
}
