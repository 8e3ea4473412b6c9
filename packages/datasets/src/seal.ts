import { createHash, randomBytes } from 'node:crypto';
import { statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import {
  type Chunks,
  type EncryptOptions,
  encodeText,
  encryptFor,
  fileChunks,
  isFolder,
  type PackedFile,
  pathDigest,
  publishPrivate,
  requireFree,
  toJson,
  writeChunks,
  writeFile,
  writeTar,
} from '@exgen/files';
import { digestJson, ExgenError, fileError, type Problem, problemsError, Task } from '@exgen/protocol';
import { loadDataset } from './dataset.ts';
import { datasetFiles } from './named-files.ts';
import type { DatasetSource } from './rows.ts';
import { DIGEST_SUFFIX, RECORD_FILE, SEAL_FORMAT, SEALED_SUFFIX, type SealRecord } from './seal-record.ts';

export interface SealOptions extends EncryptOptions, Omit<DatasetSource, 'path'> {
  /** Default: beside the dataset. */
  out?: string;
}

interface Sealed {
  sealed: string;
  digest_file: string;
  digest: string;
  cases: number;
  files: string[];
}

/** Encrypts a dataset with the files that it names, and writes its digest beside that. It deletes nothing. */
export async function sealDataset(path: string, options: SealOptions): Promise<Sealed> {
  const encrypt = await encryptFor(options);
  if (!encrypt)
    throw new ExgenError('input', 'Say who may open it: --recipient, --recipients-file or --passphrase-env.');
  if (isFolder(path)) throw fileError(path, 'This is a folder.', 'A sealed dataset is one file: join its shards.');
  const cases = countCases({ ...options, path });
  const sealed = options.out ?? `${path.replace(/\.\w+(\.gz)?$/i, '')}${SEALED_SUFFIX}`;
  const digest_file = digestPath(sealed);
  for (const file of [sealed, digest_file]) requireFree(file, 'file');
  const files = datasetFiles({ ...options, path }).filter((file) => file !== RECORD_FILE);
  const record: SealRecord = {
    format: SEAL_FORMAT,
    salt: randomBytes(32).toHex(),
    dataset: basename(path),
    files: Object.fromEntries(files.map((file) => [file, pathDigest(join(dirname(path), file))])),
  };
  const digest = digestJson(record);
  await publishPrivate(sealed, 'file', async (draft) => {
    await writeChunks(draft, encrypt(writeTar(packed(record, dirname(path)))), { durable: true });
    writeFile(digest_file, toJson({ format: SEAL_FORMAT, digest }), { durable: true });
  });
  return { sealed, digest_file, digest, cases, files };
}

export function digestPath(sealed: string): string {
  return `${sealed.replace(/(\.sealed)?\.age$/, '')}${DIGEST_SUFFIX}`;
}

/** Passes content on, and throws `error` at its end unless it has this digest. */
export async function* checked(content: Chunks, digest: string | undefined, error: Error): Chunks {
  const hash = createHash('sha256');
  for await (const chunk of content) {
    hash.update(chunk);
    yield chunk;
  }
  if (`sha256:${hash.digest('hex')}` !== digest) throw error;
}

/** A mistake cannot be fixed once the digest is published, so the dataset must be valid for one of the tasks. */
function countCases(entry: DatasetSource): number {
  const mistakes: Problem[][] = [];
  for (const task of Task.options) {
    const problems: Problem[] = [];
    const cases = loadDataset(entry, problems, { task })?.cases;
    // A checker is read only with the tests.
    const hasChecker = cases?.some(({ checker }) => typeof checker === 'string' && checker.startsWith('./'));
    if (cases && (!hasChecker || loadDataset(entry, problems, { task: 'solution', needsTests: true })))
      return cases.length;
    mistakes.push(problems);
  }
  throw problemsError(mistakes.sort((a, b) => a.length - b.length)[0] ?? []);
}

function* packed(record: SealRecord, folder: string): Generator<PackedFile> {
  const bytes = encodeText(toJson(record));
  yield { path: RECORD_FILE, size: bytes.length, content: [bytes] };
  for (const [path, digest] of Object.entries(record.files)) {
    const file = join(folder, path);
    const changed = new ExgenError('environment', `${file} changed while it was read. Seal the dataset again.`);
    yield { path, size: statSync(file).size, content: checked(fileChunks(file), digest, changed) };
  }
}
