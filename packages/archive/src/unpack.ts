import { createHash } from 'node:crypto';
import { existsSync, lstatSync, readdirSync, statfsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import {
  CorruptedError,
  type DecryptOptions,
  decryptFile,
  displayPath,
  fileChunks,
  isEncrypted,
  isPlainPath,
  readTar,
  type TarEntry,
  writeChunks,
} from '@exgen/files';
import { count, ExgenError, type Problem } from '@exgen/protocol';
import { hashing, inFolder, LIMITS, TAGS } from './format.ts';

/** The files of a bag, by their path in it. */
export type Unpacked = ReadonlyMap<string, { copy: string; size: number; sum: string }>;

const BLOCK_BYTES = 4096;

/**
 * Copies the files of an untrusted bag into `stage`, under numbers: no name from the bag reaches the disk here.
 * Undefined when the bag cannot be read to its end.
 */
export async function unpack(
  archive: string,
  stage: string,
  { signal, ...keys }: DecryptOptions & { signal?: AbortSignal },
  problems: Problem[],
): Promise<Unpacked | undefined> {
  const files = new Map<string, { copy: string; size: number; sum: string }>();
  const { bavail, bsize } = statfsSync(stage);
  let [room, entries] = [bavail * bsize, 0];
  const take = async ({ path, kind, size, content }: TarEntry): Promise<void> => {
    const refuse = (message: string): void => void problems.push({ file: path, message });
    signal?.throwIfAborted();
    if (++entries > LIMITS.entries + 100)
      throw new CorruptedError(`It has over ${count(LIMITS.entries, 'entry', 'entries')}.`);
    if (kind === 'folder') return;
    if (!isPlainPath(path)) return refuse('It leads outside the archive.');
    if (kind !== 'file') return refuse('It is a link, or not a regular file.');
    if (files.has(path)) return refuse('It is in the archive twice.');
    room -= size + BLOCK_BYTES;
    if (room < 0)
      throw new ExgenError('environment', `The disk of ${stage} has no room for the archive, at its file ${path}.`);
    const [copy, hash] = [join(stage, `${files.size}`), createHash('sha256')];
    await writeChunks(copy, hashing({ path, size, content }, hash, signal));
    files.set(path, { copy, size, sum: hash.digest('hex') });
  };

  const stats = statSync(archive, { throwIfNoEntry: false });
  const none = (why: string): ExgenError =>
    new ExgenError('input', `${displayPath(archive)} is not an archive: ${why}. "exgen archive create" makes one.`);
  if (!stats) throw none('there is no such file or folder');
  try {
    if (stats.isDirectory()) {
      if (!Object.values(TAGS).some((tag) => existsSync(join(archive, tag))))
        throw none(`it has no ${TAGS.declaration}`);
      for (const entry of walk(Buffer.from(archive), '')) await take(entry);
      return files;
    }
    if (!stats.isFile()) throw none('it is not a regular file');
    const tar = isEncrypted(archive) ? decryptFile(archive, keys) : fileChunks(archive);
    let top: string | undefined;
    await readTar(tar, async ({ path, ...entry }) => {
      // A packed bag is one folder, under any name.
      const own = path.replace(/^(\.\/)+/, '');
      if (entry.kind !== 'folder') top ??= /^(?!\.\.\/)[^/]+\//.exec(own)?.[0];
      if (top && own.startsWith(top)) return take({ ...entry, path: own.slice(top.length) });
      if (entry.kind !== 'folder') throw new CorruptedError(`Its entry ${path} is outside the folder of the bag.`);
    });
    if (!Object.values(TAGS).some((tag) => files.has(tag))) throw none(`it has no ${TAGS.declaration}`);
    return files;
  } catch (error) {
    if (!(error instanceof CorruptedError)) throw error;
    if (entries === 0 && error.message.startsWith('It is not a tar file')) throw none('it contains no tar file');
    problems.push({ file: displayPath(archive), message: error.message });
    return undefined;
  }
}

function* walk(folder: Buffer, prefix: string): Generator<TarEntry> {
  for (const name of readdirSync(folder, 'buffer').map((each) => Buffer.from(each))) {
    const [own, path] = [inFolder(folder, name), `${prefix}${String(name).normalize('NFC')}`];
    const stats = lstatSync(own);
    const kind = stats.isFile() ? 'file' : stats.isDirectory() ? 'folder' : 'other';
    yield { path, kind, size: stats.size, content: fileChunks(own) };
    if (kind === 'folder') yield* walk(own, `${path}/`);
  }
}
