import { createHash } from 'node:crypto';
import { mkdirSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import {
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
import { findRun, Ledger, lockForCopy, rememberWithholding, verifyRun, withholdsCandidates } from '@exgen/ledger';
import { digestBytes, digestHex, ExgenError, notVerified, VERSION } from '@exgen/protocol';
import {
  ARCHIVE_FORMAT,
  type ArchiveIndex,
  type ArchiveInfo,
  type Bag,
  Day,
  DECLARATION,
  describeBag,
  hashing,
  LABELS,
  LIMITS,
  TAGS,
} from './format.ts';
import { Payload } from './payload.ts';
import { maskAdapterFolders, refuseSecrets } from './secrets.ts';
import { type StudyFiles, type StudySelection, studyFiles } from './study-files.ts';

export interface ArchiveRunOptions extends EncryptOptions, StudySelection {
  /** A day, as 2035-12-31. */
  retainUntil?: string;
  /** What looks like a key is made up. */
  allowKeys?: boolean;
  signal?: AbortSignal;
}

export interface CreatedArchive extends ArchiveInfo {
  /** Pipes, sockets and devices. */
  left_out: string[];
}

/**
 * Archives a run together with its config and the files that the config names. The bag is written whole or not at all: as
 * a folder, or as one tar file when it is encrypted or `out` ends in `.tar`.
 */
export async function archiveRun(
  run: string,
  out: string,
  { retainUntil, signal, ...options }: ArchiveRunOptions,
  warn: (message: string) => void,
): Promise<CreatedArchive> {
  const folder = findRun(run);
  if (retainUntil !== undefined && !Day.safeParse(retainUntil).success)
    throw new ExgenError('input', `"${retainUntil}" is not a date. Write the retention date as 2035-12-31.`);
  const encrypt = await encryptFor(options);
  if (!encrypt && out.endsWith('.age'))
    throw new ExgenError('input', `To encrypt ${out}, give --recipient, --recipients-file or --passphrase-env.`);
  const kind = encrypt || out.endsWith('.tar') ? 'file' : 'folder';
  requireFree(out, kind);

  using _lock = lockForCopy(folder);
  using ledger = new Ledger(folder);
  if ([folder, ledger.folder].some((path) => isInside(path, resolve(out))))
    throw new ExgenError('input', 'An archive cannot be inside its run. Name another place.');
  const { ok, problems } = verifyRun(folder);
  if (!ok) throw notVerified(`The run ${displayPath(folder)} does not verify, so it is not archived`, problems);
  // The release that shows the choice does not go with the archive.
  if (withholdsCandidates(ledger.folder)) for (const text of rememberWithholding(ledger.folder)) warn(text);
  maskAdapterFolders(ledger, encrypt !== undefined);
  const { payload, index } = gather(ledger, studyFiles(ledger, options, warn));
  if (!encrypt) await refuseSecrets(ledger, payload, options.allowKeys);
  const bytes = payload.files.reduce((sum, { size }) => sum + size, 0);
  const bag = { format: ARCHIVE_FORMAT, index, retainUntil: retainUntil ?? null, files: payload.files.length, bytes };
  const files = bagFiles(bag, payload, signal);
  await publishPrivate(out, kind, async (draft) => {
    if (kind === 'folder') return writeFolder(files, draft);
    const tar = writeTar(under(index.run, files));
    await writeChunks(draft, encrypt?.(tar) ?? tar, { durable: true });
  });
  return { ...describeBag(bag, encrypt !== undefined), left_out: payload.leftOut };
}

/** Run and study keep their places to each other, so that every relative path works wherever they are extracted. */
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
function* bagFiles(bag: Bag, payload: Payload, signal?: AbortSignal): Generator<PackedFile> {
  const [tagSums, sums]: [string[], string[]] = [[], []];
  const tag = (path: string, text: string): PackedFile => {
    const bytes = encodeText(text);
    if (bytes.length > LIMITS.tagBytes) throw new ExgenError('input', 'The run has too many files for one archive.');
    tagSums.push(`${digestHex(digestBytes(bytes))}  ${path}\n`);
    return { path, size: bytes.length, content: [bytes] };
  };
  const { index } = bag;
  const info = {
    'Bag-Software-Agent': `exgen ${VERSION}`,
    'Bagging-Date': index.created_at.slice(0, 10),
    'External-Identifier': index.run,
    'Payload-Oxum': `${bag.bytes}.${bag.files}`,
    [LABELS.format]: bag.format,
    ...(bag.retainUntil && { [LABELS.retention]: bag.retainUntil }),
  };
  yield tag(TAGS.declaration, DECLARATION);
  const labels = Object.entries(info).map(([label, value]) => `${label}: ${value}\n`);
  yield tag(TAGS.info, labels.join(''));
  yield tag(TAGS.index, `${JSON.stringify(index).replaceAll('{"type":', '\n$&')}\n`);
  for (const { path, size, source } of payload.files) {
    const hash = createHash('sha256');
    yield { path, size, content: hashing({ path: String(source), size, content: fileChunks(source) }, hash, signal) };
    sums.push(`${hash.digest('hex')}  ${path}\n`);
  }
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
