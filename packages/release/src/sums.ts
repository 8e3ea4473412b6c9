import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { compareText, digestBytes, hexOf, type Problem } from '@exgen/protocol';
import { FILES } from './contents.ts';

const SIGNATURE = `${FILES.sums}.sig`;

/** As `sha256sum` writes it. A candidate's names hold nothing that would need its escapes. */
export function formatSums(digests: ReadonlyMap<string, string>): string {
  return [...digests]
    .sort(([a], [b]) => compareText(a, b))
    .map(([path, digest]) => `${hexOf(digest)}  ${path}\n`)
    .join('');
}

export function readSums(folder: string, problems: Problem[]): Map<string, string> {
  const sums = new Map<string, string>();
  for (const [index, text] of readFileSync(join(folder, FILES.sums), 'utf8').split('\n').entries()) {
    const [, hex, path] = /^([0-9a-f]{64}) [ *](?:\.\/)?(.+)$/s.exec(text) ?? [];
    if (path && !sums.has(path)) sums.set(path, `sha256:${hex}`);
    else if (text !== '')
      problems.push({ file: FILES.sums, line: index + 1, message: 'This line is no checksum, or repeats a file.' });
  }
  return sums;
}

/** Every entry but the folders, and whether it is a regular file. No link is followed. */
export function listFiles(folder: string, prefix = ''): Map<string, boolean> {
  return new Map(
    readdirSync(folder, { withFileTypes: true }).flatMap((entry): [string, boolean][] => {
      const path = `${prefix}${entry.name.normalize('NFC')}`;
      return entry.isDirectory() ? [...listFiles(join(folder, entry.name), `${path}/`)] : [[path, entry.isFile()]];
    }),
  );
}

/** Holds the files that are there against the list. Only files that the walk found are read, so no name leads outside. */
export function checkSums(folder: string, problems: Problem[]): Map<string, string> {
  const found = listFiles(folder);
  if (!found.get(FILES.sums)) {
    problems.push({ file: FILES.sums, message: 'It is missing, or is no regular file.' });
    return new Map();
  }
  const sums = readSums(folder, problems);
  for (const file of sums.keys()) if (!found.has(file)) problems.push({ file, message: 'It is missing.' });
  for (const [file, isRegular] of found) {
    if (!isRegular) problems.push({ file, message: 'It is a link, or no regular file.' });
    else if (file === FILES.sums || file === SIGNATURE) continue;
    else if (!sums.has(file)) problems.push({ file, message: `It is not listed in ${FILES.sums}.` });
    else if (digestBytes(readFileSync(join(folder, file))) !== sums.get(file))
      problems.push({ file, message: 'It does not match its checksum.' });
  }
  return sums;
}
