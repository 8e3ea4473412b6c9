import { existsSync, lstatSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { displayPath, parseJson, valueAt } from '@exgen/files';
import {
  ExgenError,
  notVerified,
  type Problem,
  RELEASE_FORMAT,
  type Registration,
  requireKnownFormat,
} from '@exgen/protocol';
import { checkConsistency } from './consistency.ts';
import { FILES, OPTIONAL_FILES, type Release, SIGNATURE } from './contents.ts';
import { readRelease } from './read.ts';
import { compareRegistration } from './registration.ts';
import { checkSignature, readSigners, type Signature, type Signers, signSums } from './signature.ts';
import { checkSums } from './sums.ts';

export interface ReleaseCheck {
  files: number;
  problems: Problem[];
  /** Absent when it cannot be read. It can be trusted only if there is no problem. */
  release?: Release;
}

/** Checks the sums, refuses extra files, and derives the rows and the summary again. A release is untrusted input. */
export function verifyRelease(folder: string, copy?: Registration): ReleaseCheck {
  checkFormat(folder);
  const problems: Problem[] = [];
  const sums = checkSums(folder, problems);
  if (problems.length === 0) problems.push(...checkNames(sums).take(1000));
  const release = problems.length === 0 ? readRelease(folder, problems) : undefined;
  if (!release) return { files: sums.size, problems };
  const found = [
    ...checkConsistency(release, sums, folder, readFormat(join(folder, FILES.manifest))),
    ...(copy ? compareRegistration(release, copy) : []),
  ];
  return { files: sums.size, problems: found, release };
}

/** Throws unless the release verifies. `consequence` ends the headline of that error. */
export function openRelease(folder: string, consequence = ''): Release {
  const { release, problems } = verifyRelease(folder);
  if (release && problems.length === 0) return release;
  throw notVerified(`The release ${displayPath(folder)} does not verify${consequence}`, problems);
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

/** Nobody should put their name to a release that does not verify. Returns the key's fingerprint. */
export async function signRelease(folder: string, key: string, { replace = false } = {}): Promise<string | undefined> {
  openRelease(folder, ', so it is not signed');
  if (!replace && isFile(join(folder, SIGNATURE)))
    throw new ExgenError(
      'input',
      `The release ${displayPath(folder)} is already signed, and can have only one signature. To drop that one, pass --replace.`,
    );
  return signSums(folder, key);
}

/** Also true of a damaged one. */
export function isRelease(folder: string): boolean {
  return [FILES.manifest, FILES.sums].some((file) => existsSync(join(folder, file)));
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
  const name = displayPath(folder);
  const advice = 'Make one with "exgen release create RUN --out DIR".';
  if (!isRelease(folder))
    throw new ExgenError('input', `${name} is not a release: it has no ${FILES.manifest}. ${advice}`);
  requireKnownFormat(`The release ${name}`, readFormat(join(folder, FILES.manifest)), RELEASE_FORMAT);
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
