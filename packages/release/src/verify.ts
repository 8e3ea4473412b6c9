import { existsSync, lstatSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { displayPath, parseJson, valueAt } from '@exgen/files';
import { ExgenError, type Problem, RELEASE_FORMAT } from '@exgen/protocol';
import { checkConsistency } from './consistency.ts';
import { FILES, OPTIONAL_FILES } from './contents.ts';
import { readRelease } from './read.ts';
import { checkSums } from './sums.ts';

export interface ReleaseCheck {
  files: number;
  problems: Problem[];
}

/** Checks the sums, refuses extra files, and derives the rows and the summary again. A release is untrusted input. */
export function verifyRelease(folder: string): ReleaseCheck {
  checkFormat(folder);
  const problems: Problem[] = [];
  const sums = checkSums(folder, problems);
  const unlisted = Object.values(FILES).filter(
    (file) => file !== FILES.sums && !OPTIONAL_FILES.includes(file) && !sums.has(file),
  );
  if (problems.length === 0) problems.push(...unlisted.map((file) => ({ file, message: 'It is missing.' })));
  const release = problems.length === 0 ? readRelease(folder, problems) : undefined;
  if (release) problems.push(...checkConsistency(release, readFileSync(join(folder, FILES.csv), 'utf8'), sums));
  return { files: sums.size, problems };
}

function checkFormat(folder: string): void {
  const manifest = join(folder, FILES.manifest);
  if (!existsSync(manifest) && !existsSync(join(folder, FILES.sums))) {
    throw new ExgenError(
      'input',
      `${displayPath(folder)} is no release: it has no ${FILES.manifest}. Make one with "exgen release create RUN --out DIR".`,
    );
  }
  const format =
    lstatSync(manifest, { throwIfNoEntry: false })?.isFile() &&
    valueAt(parseJson(readFileSync(manifest, 'utf8')), ['format']);
  if (typeof format === 'number' && format > RELEASE_FORMAT) {
    throw new ExgenError(
      'input',
      `The release ${displayPath(folder)} has format ${format}, and this exgen reads up to ${RELEASE_FORMAT}. Upgrade exgen.`,
    );
  }
}
