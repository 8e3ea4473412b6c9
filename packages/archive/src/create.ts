import { createHash } from 'node:crypto';
import { mkdirSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import {
  type Chunks,
  displayPath,
  type EncryptOptions,
  encodeText,
  encryptFor,
  fileChunks,
  isInside,
  type PackedFile,
  parentFolders,
  publishPrivate,
  requireFree,
  syncFolder,
  writeChunks,
  writeTar,
} from '@exgen/files';
import { Ledger, lockForCopy, verifyRun } from '@exgen/ledger';
import { digestBytes, ExgenError, formatProblem, hexOf, VERSION } from '@exgen/protocol';
import {
  ARCHIVE_FORMAT,
  type ArchiveIndex,
  type ArchiveInfo,
  Day,
  DECLARATION,
  hasPassed,
  LABELS,
  LIMITS,
  type Requirements,
  TAGS,
} from './format.ts';
import { Payload } from './payload.ts';

export interface ArchiveOptions extends EncryptOptions {
  /** A day, as 2035-12-31. */
  retainUntil?: string;
  signal?: AbortSignal;
}

/** What lies outside a run's folder, and belongs with it. Paths are absolute. */
export interface StudyFiles {
  config: string | undefined;
  paths: readonly string[];
  needs: Requirements;
}

export interface CreatedArchive extends ArchiveInfo {
  /** Pipes, sockets and devices. */
  left_out: string[];
}

/** Writes a bag whole or not at all: as a folder, or as one tar file when it is encrypted or `out` ends in `.tar`. */
export async function createArchive(
  folder: string,
  out: string,
  listStudyFiles: (ledger: Ledger) => StudyFiles,
  { retainUntil, signal, ...readers }: ArchiveOptions = {},
): Promise<CreatedArchive> {
  if (retainUntil !== undefined && !Day.safeParse(retainUntil).success)
    throw new ExgenError('input', `"${retainUntil}" is no day. Write the retention date as 2035-12-31.`);
  const encrypt = await encryptFor(readers);
  if (!encrypt && out.endsWith('.age'))
    throw new ExgenError('input', `To encrypt ${out}, give --recipient, --recipients-file or --passphrase-env.`);
  const kind = encrypt || out.endsWith('.tar') ? 'file' : 'folder';
  requireFree(out, kind);

  using _lock = lockForCopy(folder);
  using ledger = new Ledger(folder);
  if ([folder, ledger.folder].some((run) => isInside(run, resolve(out))))
    throw new ExgenError('input', 'An archive cannot lie inside its run. Name another place.');
  const { problems } = verifyRun(folder);
  if (problems.length > 0) {
    const lines = problems.map(formatProblem).join('\n');
    throw new ExgenError('input', `The run ${displayPath(folder)} does not verify, so it is not archived:\n${lines}`);
  }
  const { payload, index } = gather(ledger, listStudyFiles(ledger));
  const bytes = payload.files.reduce((sum, { size }) => sum + size, 0);
  const info = {
    'Bag-Software-Agent': `exgen ${VERSION}`,
    'Bagging-Date': index.created_at.slice(0, 10),
    'External-Identifier': index.run,
    'Payload-Oxum': `${bytes}.${payload.files.length}`,
    [LABELS.format]: ARCHIVE_FORMAT,
    ...(retainUntil && { [LABELS.retention]: retainUntil }),
  };
  const files = bagFiles(payload, index, info, signal);
  await publishPrivate(out, kind, async (draft) => {
    if (kind === 'folder') return writeFolder(files, draft);
    const tar = writeTar(under(index.run, files));
    await writeChunks(draft, encrypt?.(tar) ?? tar, { durable: true });
  });
  return {
    run: index.run,
    format: ARCHIVE_FORMAT,
    created_at: index.created_at,
    retain_until: retainUntil ?? null,
    retention_passed: hasPassed(retainUntil ?? null),
    encrypted: encrypt !== undefined,
    files: payload.files.length,
    bytes,
    has_config: index.config_path !== null,
    needs: index.needs,
    left_out: payload.leftOut,
  };
}

/** Run and study keep their places to each other, so that every relative path holds wherever they are extracted. */
function gather(ledger: Ledger, { config, paths, needs }: StudyFiles): { payload: Payload; index: ArchiveIndex } {
  const run = ledger.folder;
  let root = dirname(run);
  // So that the run is found by its id, as before.
  if (root.endsWith('/.exgen/runs')) root = dirname(dirname(root));
  while (!paths.every((path) => isInside(root, path))) root = dirname(root);
  const payload = new Payload(run);
  for (const path of paths) payload.addStudy(root, path);
  const index = {
    run: ledger.info.id,
    created_at: new Date().toISOString(),
    run_path: relative(root, run),
    config_path: config ? relative(root, config) : null,
    needs,
    entries: [...payload.entries.values()],
  };
  return { payload, index };
}

/** The manifests come last, so that each file is read once. A file's content must be read before the next is asked for. */
function* bagFiles(payload: Payload, index: ArchiveIndex, info: object, signal?: AbortSignal): Generator<PackedFile> {
  const [tagSums, sums]: [string[], string[]] = [[], []];
  const tag = (path: string, text: string): PackedFile => {
    const bytes = encodeText(text);
    if (bytes.length > LIMITS.tagBytes) throw new ExgenError('input', 'The run has too many files for one archive.');
    tagSums.push(`${hexOf(digestBytes(bytes))}  ${path}\n`);
    return { path, size: bytes.length, content: [bytes] };
  };
  async function* hashed({ path, source, size }: Payload['files'][number]): Chunks {
    const hash = createHash('sha256');
    let read = 0;
    for await (const chunk of fileChunks(source)) {
      signal?.throwIfAborted();
      read += chunk.length;
      if (read > size) break;
      hash.update(chunk);
      yield chunk;
    }
    if (read !== size)
      throw new ExgenError(
        'environment',
        `${source} changed while it was read. Stop what writes to it, and try again.`,
      );
    sums.push(`${hash.digest('hex')}  ${path}\n`);
  }
  yield tag(TAGS.declaration, DECLARATION);
  const labels = Object.entries(info).map(([label, value]) => `${label}: ${value}\n`);
  yield tag(TAGS.info, labels.join(''));
  yield tag(TAGS.index, `${JSON.stringify(index).replaceAll('{"type":', '\n$&')}\n`);
  for (const file of payload.files) yield { path: file.path, size: file.size, content: hashed(file) };
  yield tag(TAGS.manifest, sums.join(''));
  yield tag(TAGS.tagManifest, tagSums.join(''));
}

function* under(folder: string, files: Iterable<PackedFile>): Generator<PackedFile> {
  for (const file of files) yield { ...file, path: `${folder}/${file.path}` };
}

/** Durable, since the run may be deleted next. */
async function writeFolder(files: Iterable<PackedFile>, root: string): Promise<void> {
  const folders = new Set(['.']);
  for (const { path, content } of files) {
    mkdirSync(join(root, dirname(path)), { recursive: true });
    for (const folder of parentFolders(path)) folders.add(folder);
    await writeChunks(join(root, path), content, { durable: true });
  }
  for (const folder of folders) syncFolder(join(root, folder));
}
