import { cpSync, createWriteStream, existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { setImmediate } from 'node:timers/promises';
import { createGzip } from 'node:zlib';
import { nest, type PackedFile, readTree, writeFile, writeTar, writeZip } from '@exgen/files';
import { compareText } from '@exgen/protocol';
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
  for (const hex of readdirSync(candidates)) {
    // Signals are handled only between turns of the event loop.
    await setImmediate();
    if (signal?.aborted) return;
    const files = nest(readTree(join(candidates, hex)), 'candidate');
    writeFile(join(site, candidateZip(`sha256:${hex}`)), await writeZip(files));
  }
}

function* releaseFiles(release: string, folder = release): Generator<PackedFile> {
  for (const entry of readdirSync(folder, { withFileTypes: true }).sort((a, b) => compareText(a.name, b.name))) {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) yield* releaseFiles(release, path);
    else {
      const content = readFileSync(path);
      yield { path: join('release', relative(release, path)), size: content.length, content: [content] };
    }
  }
}
