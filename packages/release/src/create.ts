import { copyFileSync, existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { attemptsCsvPieces } from '@exgen/analysis';
import {
  batches,
  digestFile,
  displayPath,
  isInside,
  isVacant,
  leanly,
  nest,
  publishFolder,
  shedGarbage,
  toJson,
  toJsonLines,
  writePieces,
  writeTree,
} from '@exgen/files';
import { hasWriter, type Ledger, LedgerWriter } from '@exgen/ledger';
import { digestBytes, ExgenError } from '@exgen/protocol';
import { type CalibrationChoice, chooseCalibration } from './calibration.ts';
import { candidatePath, FILES, publishedCandidates, type Release, SIGNATURE } from './contents.ts';
import { deriveMetadata } from './metadata/metadata.ts';
import { type Disclosure, type Published, publicView } from './publish.ts';
import { signSums } from './signature.ts';
import { formatSums, listFiles, readSums } from './sums.ts';

export interface ReleaseOptions extends CalibrationChoice, Disclosure {
  /** Allows `out` to hold an earlier release, and nothing else. */
  replace?: boolean;
  /** An SSH key to sign it with. */
  sign?: string;
}

/** Writes the release whole or not at all. The same run always gives the same bytes. */
export async function createRelease(
  ledger: Ledger,
  out: string,
  { replace = false, sign, ...choice }: ReleaseOptions = {},
): Promise<Published & { key: string | undefined }> {
  if (!(ledger instanceof LedgerWriter) && hasWriter(ledger.folder)) {
    throw new ExgenError(
      'environment',
      `exgen is still working on the run ${ledger.info.id}. Release it when that has ended.`,
    );
  }
  if (isInside(ledger.folder, resolve(out)))
    throw new ExgenError('input', 'A release cannot lie inside its run. Name another folder.');
  checkDestination(out, replace);
  const release = publicView(ledger, choice, chooseCalibration(ledger.plan(), choice));
  let key: string | undefined;
  const fill = async (draft: string): Promise<void> => {
    const sums = writeFiles(release, ledger, draft);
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
  return { ...release, key };
}

/** Gives the digest of the checksums. It also notes the digests of the metadata in the release's manifest. */
function writeFiles(release: Release, ledger: Ledger, folder: string): string {
  const sums = new Map<string, string>();
  const add = (file: string, text: string | Iterable<string>): void =>
    void sums.set(file, writePieces(join(folder, file), typeof text === 'string' ? [text] : text));
  shedGarbage();
  for (const [file, text] of Object.entries(dataFiles(release))) add(file, text);
  const metadata = deriveMetadata(release, sums);
  release.manifest.metadata = Object.fromEntries(
    Object.entries(metadata).map(([file, text]) => [file, digestBytes(text)]),
  );
  for (const [file, text] of Object.entries({ ...metadata, [FILES.manifest]: toJson(release.manifest) }))
    add(file, text);
  shedGarbage();
  for (const [digest, { attempt_id, try: number }] of leanly(publishedCandidates(release))) {
    const files = nest(ledger.candidate({ attempt_id, number }, digest), candidatePath(digest));
    writeTree(files, folder);
    for (const [path, content] of files) sums.set(path, digestBytes(content));
  }
  return writePieces(join(folder, FILES.sums), formatSums(sums));
}

function dataFiles(release: Release): Record<string, string | Iterable<string>> {
  const lines = (rows: readonly unknown[]): Iterable<string> => batches(rows).map(toJsonLines);
  const { plan, cases, wholeCases, tries, evaluations, attempts, summary, calibration } = release;
  return {
    [FILES.plan]: toJson(plan),
    [FILES.cases]: lines(cases),
    ...(wholeCases && { [FILES.wholeCases]: lines(wholeCases) }),
    [FILES.tries]: lines(tries),
    [FILES.evaluations]: lines(evaluations),
    [FILES.attempts]: lines(attempts),
    [FILES.csv]: attemptsCsvPieces(attempts),
    [FILES.summary]: toJson(summary),
    ...(calibration && { [FILES.calibration]: toJson(calibration) }),
    ...(release.registration && { [FILES.registration]: toJson(release.registration) }),
  };
}

function checkDestination(out: string, replace: boolean): void {
  if (isVacant(out)) return;
  const isRelease = existsSync(join(out, FILES.manifest)) && existsSync(join(out, FILES.sums));
  if (!isRelease)
    throw new ExgenError('input', `${displayPath(out)} is not empty, and is no release. Name a new folder.`);
  if (!replace)
    throw new ExgenError('input', `${displayPath(out)} holds a release already. Name a new folder, or pass --replace.`);
  const listed = readSums(out, []);
  const [other] = [...listFiles(out).keys()].filter(
    (path) => path !== FILES.sums && path !== SIGNATURE && !listed.has(path),
  );
  if (other)
    throw new ExgenError(
      'input',
      `${displayPath(out)} holds ${other}, which is no part of its release and would be lost. Move it first.`,
    );
}
