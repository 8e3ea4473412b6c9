import { join } from 'node:path';
import { displayPath, findKeys } from '@exgen/files';
import { tryPath } from '@exgen/ledger';
import { ExgenError, listSome, problemsError } from '@exgen/protocol';
import { candidatePath, publishedCandidates, type Release } from './contents.ts';
import { readSums } from './sums.ts';

/** Throws if a file in `draft` looks like a key, unless that is allowed. Then it gives a warning. */
export async function checkKeys(release: Release, draft: string, run: string, isAllowed = false): Promise<string[]> {
  const sums = readSums(draft, []);
  // Many candidates share files.
  const distinct = new Map([...sums].reverse().map(([file, digest]) => [digest, file]));
  const found = await findKeys([...distinct.values()].sort().map((file) => ({ file, path: join(draft, file) })));
  if (found.length === 0) return [];
  const folders = new Map(
    [...publishedCandidates(release)].map(([digest, { attempt_id, try: number }]) => [
      candidatePath(digest),
      displayPath(join(run, tryPath({ attempt_id, number }), 'candidate')),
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
  const advice =
    'No release was written, and the run is kept. If the key is real, revoke it, and pass --withhold-candidates or ' +
    'restrict its case. If it is made up, pass --allow-keys.';
  throw new ExgenError('input', `${problemsError(problems).message}\n${advice}`, problems);
}
