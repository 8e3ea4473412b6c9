import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { attemptsCsv } from '@exgen/analysis';
import {
  displayPath,
  encodeText,
  isInside,
  isVacant,
  nest,
  publishFolder,
  type Tree,
  toJson,
  toJsonLines,
  writeFile,
  writeTree,
} from '@exgen/files';
import { hasWriter, type Ledger, LedgerWriter } from '@exgen/ledger';
import { digestBytes, ExgenError } from '@exgen/protocol';
import { type CalibrationChoice, chooseCalibration } from './calibration.ts';
import { candidatePath, FILES, publishedCandidates, type Release } from './contents.ts';
import { type Disclosure, type Published, publicView } from './publish.ts';
import { formatSums, listFiles, readSums } from './sums.ts';

export interface ReleaseOptions extends CalibrationChoice, Disclosure {
  /** Allows `out` to hold an earlier release, and nothing else. */
  replace?: boolean;
}

/** Writes the release whole or not at all. The same run always gives the same bytes. */
export async function createRelease(
  ledger: Ledger,
  out: string,
  { replace = false, ...choice }: ReleaseOptions = {},
): Promise<Published> {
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
  const fill = (draft: string): void => {
    const sums = new Map<string, string>();
    const add = (files: Tree): void => {
      writeTree(files, draft);
      for (const [path, content] of files) sums.set(path, digestBytes(content));
    };
    add(dataFiles(release));
    for (const [digest, { attempt_id, try: number }] of publishedCandidates(release)) {
      add(nest(ledger.candidate({ attempt_id, number }, digest), candidatePath(digest)));
    }
    writeFile(join(draft, FILES.sums), formatSums(sums));
  };
  await publishFolder(out, fill, { replace });
  return release;
}

function dataFiles(release: Release): Tree {
  const { manifest, plan, cases, wholeCases, tries, evaluations, attempts, summary, calibration } = release;
  const texts = {
    [FILES.manifest]: toJson(manifest),
    [FILES.plan]: toJson(plan),
    [FILES.cases]: toJsonLines(cases),
    ...(wholeCases && { [FILES.wholeCases]: toJsonLines(wholeCases) }),
    [FILES.tries]: toJsonLines(tries),
    [FILES.evaluations]: toJsonLines(evaluations),
    [FILES.attempts]: toJsonLines(attempts),
    [FILES.csv]: attemptsCsv(attempts),
    [FILES.summary]: toJson(summary),
    ...(calibration && { [FILES.calibration]: toJson(calibration) }),
    ...(release.registration && { [FILES.registration]: toJson(release.registration) }),
  };
  return new Map(Object.entries(texts).map(([path, text]) => [path, encodeText(text)]));
}

function checkDestination(out: string, replace: boolean): void {
  if (isVacant(out)) return;
  const isRelease = existsSync(join(out, FILES.manifest)) && existsSync(join(out, FILES.sums));
  if (!isRelease)
    throw new ExgenError('input', `${displayPath(out)} is not empty, and is no release. Name a new folder.`);
  if (!replace)
    throw new ExgenError('input', `${displayPath(out)} holds a release already. Name a new folder, or pass --replace.`);
  const listed = readSums(out, []);
  const [other] = [...listFiles(out).keys()].filter((path) => path !== FILES.sums && !listed.has(path));
  if (other)
    throw new ExgenError(
      'input',
      `${displayPath(out)} holds ${other}, which is no part of its release and would be lost. Move it first.`,
    );
}
