import { join } from 'node:path';
import { attemptsCsvPieces } from '@exgen/analysis';
import { batches, nest, type Tree, toJson, toJsonLines, writePieces, writeTree } from '@exgen/files';
import { digestBytes, type TryRow } from '@exgen/protocol';
import { candidatePath, FILES, publishedCandidates, type Release } from './contents.ts';
import { describeFiles } from './metadata/catalogue.ts';
import { METADATA_WRITERS } from './metadata/metadata.ts';
import { formatSums } from './sums.ts';

/** Writes every file, and returns the digest of the checksums. It also puts the metadata's digests in the manifest. */
export function writeRelease(
  release: Release,
  folder: string,
  readCandidate: (row: TryRow, digest: string) => Tree,
): string {
  const sums = new Map<string, string>();
  const add = (file: string, text: string | Iterable<string>): void =>
    void sums.set(file, writePieces(join(folder, file), typeof text === 'string' ? [text] : text));
  for (const [file, text] of Object.entries(dataFiles(release))) add(file, text);
  const described = describeFiles(sums);
  for (const [file, write] of Object.entries(METADATA_WRITERS)) {
    add(file, write(release, described));
    release.manifest.metadata[file] = sums.get(file) ?? '';
  }
  add(FILES.manifest, toJson(release.manifest));
  for (const [digest, row] of publishedCandidates(release)) {
    const files = nest(readCandidate(row, digest), candidatePath(digest));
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
