import { existsSync, lstatSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { displayPath, parseJson, valueAt } from '@exgen/files';
import {
  ExgenError,
  formatProblem,
  type Problem,
  RELEASE_FORMAT,
  type Registration,
  requireKnownFormat,
} from '@exgen/protocol';
import { checkConsistency } from './consistency.ts';
import { FILES, OPTIONAL_FILES, type Release, SIGNATURE } from './contents.ts';
import { type Classification, compareRegistration } from './kind.ts';
import { readRelease } from './read.ts';
import { checkSignature, readSigners, type Signature, type Signers, signSums } from './signature.ts';
import { checkSums } from './sums.ts';

export interface ReleaseCheck {
  files: number;
  problems: Problem[];
  /** What it says of its kind. Absent when it cannot be read. */
  classification?: Classification;
}

/** Checks the sums, refuses extra files, and derives the rows and the summary again. A release is untrusted input. */
export function verifyRelease(folder: string, copy?: Registration): ReleaseCheck {
  const { release, ...check } = inspect(folder, copy);
  return check;
}

/** What a release contains, as it was read for `verifyRelease`. Undefined unless it verifies; why is added to `problems`. */
export function readVerifiedRelease(folder: string, problems: Problem[]): Release | undefined {
  const { release, problems: found } = inspect(folder);
  for (const problem of found) problems.push(problem);
  return found.length === 0 ? release : undefined;
}

function inspect(folder: string, copy?: Registration): ReleaseCheck & { release?: Release } {
  checkFormat(folder);
  const problems: Problem[] = [];
  const sums = checkSums(folder, problems);
  if (problems.length === 0) problems.push(...checkNames(sums).take(1000));
  const release = problems.length === 0 ? readRelease(folder, problems) : undefined;
  const textOf = (file: string): string => readFileSync(join(folder, file), 'utf8');
  if (!release) return { files: sums.size, problems };
  const { kind, unmet, registration } = release.manifest;
  const classification = { kind, unmet, registration };
  const found = [
    ...checkConsistency(release, sums, textOf),
    ...(copy ? compareRegistration(classification, copy) : []),
  ];
  return { files: sums.size, problems: found, classification, release };
}

/** As `verifyRelease`, and with `signers` also that one of them has signed it. */
export async function verifySignedRelease(
  folder: string,
  { signers, identity }: Signers,
  copy?: Registration,
): Promise<ReleaseCheck & { signature: Signature }> {
  if (identity !== undefined && signers === undefined)
    throw new ExgenError('input', 'An identity is one of the signers. Name their file with --signers.');
  const allowed = signers === undefined ? undefined : readSigners(signers, identity);
  const check = verifyRelease(folder, copy);
  const isSigned = isFile(join(folder, SIGNATURE));
  if (allowed === undefined) return { ...check, signature: { status: isSigned ? 'unchecked' : 'absent' } };
  if (!isSigned) {
    check.problems.push({ file: SIGNATURE, message: 'It is missing, so none of the signers has signed the release.' });
    return { ...check, signature: { status: 'absent' } };
  }
  if (!isFile(join(folder, FILES.sums))) return { ...check, signature: { status: 'invalid' } };
  return { ...check, signature: await checkSignature(folder, allowed, identity, check.problems) };
}

/** Nobody should put their name to a release that does not verify. Gives the key's fingerprint. */
export async function signRelease(folder: string, key: string, { replace = false } = {}): Promise<string | undefined> {
  const { problems } = verifyRelease(folder);
  const name = `The release ${displayPath(folder)}`;
  if (problems.length > 0)
    throw new ExgenError(
      'input',
      `${name} does not verify, so it is not signed:\n${problems.map(formatProblem).join('\n')}`,
    );
  if (!replace && isFile(join(folder, SIGNATURE)))
    throw new ExgenError(
      'input',
      `${name} is already signed, and can have only one signature. To drop that one, pass --replace.`,
    );
  return signSums(folder, key);
}

function* checkNames(sums: ReadonlyMap<string, string>): Generator<Problem> {
  const known: readonly string[] = Object.values(FILES);
  for (const file of known)
    if (file !== FILES.sums && !OPTIONAL_FILES.includes(file) && !sums.has(file))
      yield { file, message: 'It is missing.' };
  for (const file of sums.keys())
    if (!known.includes(file) && !file.startsWith('candidates/'))
      yield { file, message: 'It is not part of a release.' };
}

function checkFormat(folder: string): void {
  const manifest = join(folder, FILES.manifest);
  if (!existsSync(manifest) && !existsSync(join(folder, FILES.sums))) {
    throw new ExgenError(
      'input',
      `${displayPath(folder)} is not a release: it has no ${FILES.manifest}. Make one with "exgen release create RUN --out DIR".`,
    );
  }
  requireKnownFormat(`The release ${displayPath(folder)}`, readFormat(manifest), RELEASE_FORMAT);
}

function readFormat(manifest: string): unknown {
  try {
    const isSane = isFile(manifest) && lstatSync(manifest).size < 2 ** 28;
    return isSane && valueAt(parseJson(readFileSync(manifest, 'utf8')), ['format']);
  } catch {
    // The check of the sums says why it cannot be read.
    return undefined;
  }
}

function isFile(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false })?.isFile() ?? false;
}
