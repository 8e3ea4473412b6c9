import { copyFileSync, existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { digestFile, displayPath, hasSystemName, isInside, isVacant, publishFolder } from '@exgen/files';
import {
  hasWriter,
  isWithheldIn,
  type Ledger,
  LedgerWriter,
  rememberWithholding,
  setWithholding,
  withholdsCandidates,
} from '@exgen/ledger';
import { type Evaluator, ExgenError } from '@exgen/protocol';
import { type CalibrationChoice, chooseCalibration } from './calibration.ts';
import type { PublicCandidate } from './candidates.ts';
import { FILES, SIGNATURE } from './contents.ts';
import { checkKeys } from './keys.ts';
import { type Disclosure, type Published, publicView } from './publish.ts';
import { signSums } from './signature.ts';
import { listFiles, readSums } from './sums.ts';
import { writeRelease } from './write.ts';

export interface ReleaseOptions extends CalibrationChoice, Disclosure {
  /** Allows `out` to contain an earlier release, and nothing else. */
  replace?: boolean;
  /** Undoes an earlier choice to withhold them. */
  publishCandidates?: boolean;
  /** What looks like a key is made up. */
  allowKeys?: boolean;
  /** An SSH key to sign it with. */
  sign?: string;
  /** The built-in evaluators, which say what their checks mean. */
  builtIns: readonly Evaluator[];
}

/** Writes the release whole or not at all. The same run always gives the same bytes. */
export async function createRelease(
  ledger: Ledger,
  out: string,
  { replace = false, sign, builtIns = [], publishCandidates, allowKeys, ...choice }: ReleaseOptions,
): Promise<Published & { key: string | undefined }> {
  if (!(ledger instanceof LedgerWriter) && hasWriter(ledger.folder)) {
    throw new ExgenError(
      'environment',
      `exgen is still working on the run ${ledger.info.id}. Release it when that has ended.`,
    );
  }
  if (isInside(ledger.folder, resolve(out)))
    throw new ExgenError('input', 'A release cannot be inside its run. Name another folder.');
  checkDestination(out, replace);
  const wasWithheld = withholdsCandidates(ledger.folder) || isWithheldIn(out, ledger.info.id);
  const withholdCandidates = Boolean(choice.withholdCandidates) || (wasWithheld && !publishCandidates);
  const calibration = chooseCalibration(ledger.plan(), choice);
  const { release, candidates } = publicView(ledger, builtIns, { ...choice, withholdCandidates }, calibration);
  if (withholdCandidates) release.warnings.push(...rememberWithholding(ledger.folder));
  if (withholdCandidates && !choice.withholdCandidates)
    release.warnings.push(
      'The release withholds the candidates, as was chosen for this run. --publish-candidates undoes that.',
    );
  const byDigest = new Map(candidates.map((each) => [each.digest, each]));
  let key: string | undefined;
  const fill = async (draft: string): Promise<void> => {
    const sums = writeRelease(release, draft, (_, digest) => (byDigest.get(digest) as PublicCandidate).read().own);
    release.warnings.push(...(await checkKeys(release, draft, ledger, allowKeys)));
    if (sign !== undefined) key = await signSums(draft, sign);
    else if (existsSync(join(out, SIGNATURE))) {
      if (digestFile(join(out, FILES.sums)) === sums) copyFileSync(join(out, SIGNATURE), join(draft, SIGNATURE));
      else
        release.warnings.push(
          `The release has changed, so its signature is dropped. Sign it again with "exgen release sign".`,
        );
    }
  };
  await publishFolder(out, fill, { replace });
  if (publishCandidates) setWithholding(ledger.folder, false);
  return { ...release, key };
}

function checkDestination(out: string, replace: boolean): void {
  if (isVacant(out)) return;
  const isRelease = existsSync(join(out, FILES.manifest)) && existsSync(join(out, FILES.sums));
  if (!isRelease)
    throw new ExgenError('input', `${displayPath(out)} is not empty, and is not a release. Name a new folder.`);
  if (!replace)
    throw new ExgenError(
      'input',
      `${displayPath(out)} already contains a release. Name a new folder, or pass --replace.`,
    );
  const listed = readSums(out, []);
  const names: string[] = [...Object.values(FILES), SIGNATURE];
  const isOwn = (path: string): boolean => names.includes(path) || (path.startsWith('candidates/') && listed.has(path));
  const other = listFiles(out)
    .keys()
    .find((path) => !isOwn(path) && !hasSystemName(path));
  if (other)
    throw new ExgenError(
      'input',
      `${displayPath(out)} contains ${other}, which is not part of its release and would be lost. Move it first.`,
    );
}
