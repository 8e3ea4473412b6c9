import { join } from 'node:path';
import { displayPath, findKeys } from '@exgen/files';
import { type Ledger, tryPath } from '@exgen/ledger';
import { writtenKeys } from '@exgen/process';
import { ExgenError, listSome, problemsError } from '@exgen/protocol';
import { candidatePath, FILES, publishedCandidates, type Release } from './contents.ts';
import { readSums } from './sums.ts';

/** A shorter value would be found in ordinary text. */
const SHORTEST_WRITTEN_KEY = 8;

/** Throws if a file in `draft` looks like a key, unless that is allowed. Then it gives a warning. */
export async function checkKeys(release: Release, draft: string, ledger: Ledger, isAllowed = false): Promise<string[]> {
  const sums = readSums(draft, []);
  // Many candidates share files.
  const distinct = new Map([...sums].reverse().map(([file, digest]) => [digest, file]));
  const files = [...distinct.values()].sort().map((file) => ({ file, path: join(draft, file) }));
  // Nothing masked these, so a program may have repeated one.
  const written = writtenKeys(ledger.programs()).filter(({ value }) => value.length >= SHORTEST_WRITTEN_KEY);
  const found = await findKeys(files, (text) =>
    written
      .map(({ program, name, value }) => ({ index: text.indexOf(value), kind: `${name} of ${program}` }))
      .find(({ index }) => index >= 0),
  );
  if (found.length === 0) return [];
  const folders = new Map(
    [...publishedCandidates(release)].map(([digest, { attempt_id, try: number }]) => [
      candidatePath(digest),
      displayPath(join(ledger.folder, tryPath({ attempt_id, number }), 'candidate')),
    ]),
  );
  const problems = found.map(({ file, line, kind }) => ({
    file: file.replace(/^candidates\/\w+/, (folder) => folders.get(folder) ?? folder),
    line,
    message: `This looks like a key (${kind}).`,
  }));
  if (isAllowed)
    return [
      `The release contains what looks like a key: ${listSome(
        problems.map(({ file, line }) => `${file}:${line}`),
        20,
      )}.`,
    ];
  const cures = [...new Set(found.map(({ file }) => cureFor(file)))].join(', and ');
  const advice = `No release was written, and the run is kept. If the key is real, revoke it, and ${cures}. If it is made up, pass --allow-keys.`;
  throw new ExgenError('input', `${problemsError(problems).message}\n${advice}`, problems);
}

function cureFor(file: string): string {
  if (file.startsWith('candidates/')) return 'pass --withhold-candidates or restrict its case';
  if (file === FILES.wholeCases) return 'leave out --include-tests or restrict its case';
  if ([FILES.cases, FILES.tries, FILES.evaluations].some((each) => each === file))
    return 'give its case "visibility: restricted", which "exgen resume" records';
  return 'pass --allow-keys once it no longer works';
}
