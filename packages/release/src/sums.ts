import { lstatSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { batches, digestFile, fileLines, hasSystemName, TREE_LIMITS } from '@exgen/files';
import { digestHex, errorCode, type Problem } from '@exgen/protocol';
import { FILES, SIGNATURE } from './contents.ts';

// Some files are read whole, and no text can be longer.
const MOST_BYTES = 2 ** 31 - 1;
const DEEPEST = TREE_LIMITS.depth + 2;

/** As `sha256sum` writes it. A candidate's names contain nothing that would need its escapes. */
export function* formatSums(digests: ReadonlyMap<string, string>): Generator<string> {
  for (const paths of batches([...digests.keys()].sort()))
    yield paths.map((path) => `${digestHex(digests.get(path) ?? '')}  ${path}\n`).join('');
}

export function readSums(folder: string, problems: Problem[]): Map<string, string> {
  const sums = new Map<string, string>();
  let line = 0;
  for (const text of fileLines(join(folder, FILES.sums))) {
    line++;
    const [, hex, path] = /^([0-9a-f]{64}) [ *](?:\.\/)?(.+)$/s.exec(text) ?? [];
    if (path && !sums.has(path)) sums.set(path, `sha256:${hex}`);
    else if (text !== '')
      problems.push({ file: FILES.sums, line, message: 'This line is not a checksum, or repeats a file.' });
  }
  return sums;
}

/** An entry other than a folder: where it can be read, or why it cannot. */
type Found = { path: string } | { fault: string };

/** By their names in the checksums. No link is followed. */
export function listFiles(root: string): Map<string, Found> {
  const found = new Map<string, Found>();
  const visit = (path: string, name: string, depth: number): void => {
    try {
      const stats = lstatSync(path);
      if (stats.isDirectory() && depth <= DEEPEST) {
        for (const entry of readdirSync(path)) visit(join(path, entry), `${name}/${entry.normalize('NFC')}`, depth + 1);
      } else if (stats.isDirectory()) found.set(name, { fault: 'Its folders nest too deep.' });
      else if (!stats.isFile()) found.set(name, { fault: 'It is a link, or not a regular file.' });
      else if (stats.size > MOST_BYTES) found.set(name, { fault: 'It is larger than a file of a release can be.' });
      // macOS may decompose the accents of a name, so two spellings count as one.
      else found.set(name, found.has(name) ? { fault: 'Two files have this name.' } : { path });
    } catch (error) {
      found.set(name, { fault: unreadable(error) });
    }
  };
  for (const entry of readdirSync(root)) visit(join(root, entry), entry.normalize('NFC'), 1);
  return found;
}

/** Compares the files that are there with the list. Only files that the walk found are read, so no name leads outside. */
export function checkSums(folder: string, problems: Problem[]): Map<string, string> {
  const found = listFiles(folder);
  const findFault = (entry: Found, check: (path: string) => string | undefined): string | undefined => {
    try {
      return 'fault' in entry ? entry.fault : check(entry.path);
    } catch (error) {
      return unreadable(error);
    }
  };
  let sums = new Map<string, string>();
  const unusable = findFault(found.get(FILES.sums) ?? { fault: 'It is missing.' }, () => {
    sums = readSums(folder, problems);
    return undefined;
  });
  if (unusable) {
    problems.push({ file: FILES.sums, message: unusable });
    return sums;
  }
  for (const file of sums.keys()) if (!found.has(file)) problems.push({ file, message: 'It is missing.' });
  for (const [file, entry] of found) {
    if (!sums.has(file) && hasSystemName(file)) continue;
    const message = findFault(entry, (path) => {
      if (!sums.has(file))
        return file === FILES.sums || file === SIGNATURE ? undefined : `It is not listed in ${FILES.sums}.`;
      return digestFile(path) === sums.get(file) ? undefined : 'It does not match its checksum.';
    });
    if (message) problems.push({ file, message });
  }
  return sums;
}

function unreadable(error: unknown): string {
  return `It cannot be read (${errorCode(error) ?? 'it is too large'}).`;
}
