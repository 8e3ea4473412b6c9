import { join } from 'node:path';
import { attemptsCsvPieces } from '@exgen/analysis';
import { batches, nest, type Tree, toJson, toJsonLines, writePieces, writeTree } from '@exgen/files';
import { digestBytes, type TryRow } from '@exgen/protocol';
import { describeFiles } from './catalogue.ts';
import { candidatePath, DATA_FILES, FILES, publishedCandidates, type Release } from './contents.ts';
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
  for (const [part, file] of Object.entries(DATA_FILES)) {
    const value = release[part as keyof Release];
    if (value && file !== FILES.manifest)
      add(file, Array.isArray(value) ? batches<unknown>(value).map(toJsonLines) : toJson(value));
  }
  add(FILES.csv, attemptsCsvPieces(release.attempts));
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
