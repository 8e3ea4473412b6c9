import { cpSync, createWriteStream, existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { setImmediate } from 'node:timers/promises';
import { createGzip } from 'node:zlib';
import { nest, type PackedFile, spelledOnDisk, toFileName, writeFile, writeTar, writeZip } from '@exgen/files';
import { RELEASE_FILES, type Release, readCandidate, readRelease, readSums, SIGNATURE } from '@exgen/release';
import { looseFiles } from './view/loose-files.ts';
import { ARCHIVE, candidateZip, DATA } from './view/paths.ts';
import { releaseName } from './view/release-name.ts';

/** So that the same release always gives the same archive. */
const STAMP = { mode: 0o644, mtime: new Date(Date.UTC(2000, 0, 1)) };

/** Puts the release under `site`. A candidate's files are only ever inside archives, where none can run as a page. */
export async function writeDownloads(release: string, site: string, signal?: AbortSignal): Promise<void> {
  mkdirSync(join(site, DATA), { recursive: true });
  for (const file of looseFiles(release)) cpSync(join(release, file), join(site, DATA, file));
  const { manifest, attempts } = readRelease(release, []) as Release;
  const files = releaseFiles(release, releaseName({ folder: release, manifest }));
  // No zip file, which ends at 65,535 entries.
  await pipeline(writeTar(files, STAMP), createGzip(), createWriteStream(join(site, ARCHIVE)));
  for (const { attempt_id: id, candidate_digest: digest } of attempts) {
    // Signals are handled only between turns of the event loop.
    await setImmediate();
    if (signal?.aborted) return;
    const candidate = digest && readCandidate(release, digest);
    if (!candidate || candidate.size === 0) continue;
    mkdirSync(join(site, DATA, 'candidates'), { recursive: true });
    writeFile(join(site, candidateZip(id)), await writeZip(nest(candidate, toFileName(id))));
  }
}

/** By the checksums, since the folder may also contain system files. */
function* releaseFiles(release: string, name: string): Generator<PackedFile> {
  const signature = existsSync(join(release, SIGNATURE)) ? [SIGNATURE] : [];
  for (const path of [...readSums(release, []).keys(), RELEASE_FILES.sums, ...signature].sort()) {
    const content = readFileSync(spelledOnDisk(join(release, path)));
    yield { path: join(name, path), size: content.length, content: [content] };
  }
}
