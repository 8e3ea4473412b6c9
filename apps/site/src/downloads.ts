import { cpSync, createWriteStream, existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { setImmediate } from 'node:timers/promises';
import { createGzip } from 'node:zlib';
import { isSystemFile, nest, type PackedFile, spelledOnDisk, writeFile, writeTar, writeZip } from '@exgen/files';
import { RELEASE_FILES, readCandidate, readSums, SIGNATURE } from '@exgen/release';
import { looseFiles } from './view/loose-files.ts';
import { ARCHIVE, candidateZip, DATA } from './view/paths.ts';

/** So that the same release always gives the same archive. */
const STAMP = { mode: 0o644, mtime: new Date(Date.UTC(2000, 0, 1)) };

/** Puts the release under `site`. A candidate's files are only ever inside archives, where none can run as a page. */
export async function writeDownloads(release: string, site: string, signal?: AbortSignal): Promise<void> {
  mkdirSync(join(site, DATA), { recursive: true });
  for (const file of looseFiles(release)) cpSync(join(release, file), join(site, DATA, file));
  // No zip file, which ends at 65,535 entries.
  await pipeline(writeTar(releaseFiles(release), STAMP), createGzip(), createWriteStream(join(site, ARCHIVE)));
  const candidates = join(release, 'candidates');
  if (!existsSync(candidates)) return;
  mkdirSync(join(site, DATA, 'candidates'));
  for (const hex of readdirSync(candidates).filter((name) => !isSystemFile(name))) {
    // Signals are handled only between turns of the event loop.
    await setImmediate();
    if (signal?.aborted) return;
    const files = nest(readCandidate(release, `sha256:${hex}`), 'candidate');
    writeFile(join(site, candidateZip(`sha256:${hex}`)), await writeZip(files));
  }
}

/** By the checksums, since the folder may also contain system files. */
function* releaseFiles(release: string): Generator<PackedFile> {
  const signature = existsSync(join(release, SIGNATURE)) ? [SIGNATURE] : [];
  for (const path of [...readSums(release, []).keys(), RELEASE_FILES.sums, ...signature].sort()) {
    const content = readFileSync(spelledOnDisk(join(release, path)));
    yield { path: join('release', path), size: content.length, content: [content] };
  }
}
