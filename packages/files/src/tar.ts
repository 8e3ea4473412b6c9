import { Readable, type Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { messageOf } from '@exgen/protocol';
import { CorruptedError } from './age.ts';
import type { Chunks } from './chunks.ts';

const MAX_PATH_BYTES = 4096;

export interface PackedFile {
  path: string;
  size: number;
  content: Chunks;
}

/** What a tar file says of one entry. None of it has been checked. */
export interface TarEntry extends PackedFile {
  kind: 'file' | 'folder' | 'other';
}

/** Whether a path from an archive leads only downwards. */
export function isPlainPath(path: string): boolean {
  return (
    Buffer.byteLength(path) <= MAX_PATH_BYTES &&
    path.split('/').every((name) => !['', '.', '..'].includes(name) && !name.includes('\0'))
  );
}

/** Takes the next file only once the one before it is packed. */
export async function* writeTar(files: Iterable<PackedFile>, stamp?: { mode: number; mtime: Date }): Chunks {
  const pack = (await import('tar-stream')).pack();
  const fill = async (): Promise<void> => {
    for (const { path, size, content } of files)
      await pipeline(content, pack.entry({ name: path, size, mode: 0o600, ...stamp }) as unknown as Writable);
    pack.finalize();
  };
  fill().catch((error) => pack.destroy(error));
  yield* pack as AsyncIterable<Uint8Array>;
}

/** Streams an untrusted tar file into `take`, which may leave an entry's content unread. */
export async function readTar(tar: Chunks, take: (entry: TarEntry) => Promise<void>): Promise<void> {
  const extract = (await import('tar-stream')).extract();
  let [sourceError, tarError]: unknown[] = [];
  extract.on('error', (error) => (tarError ??= error));
  const source = Readable.from(tar).on('error', (error) => extract.destroy((sourceError = error)));
  source.pipe(extract as unknown as Writable);
  try {
    for await (const entry of extract) {
      const { name, size, type } = entry.header;
      const kind = type === 'file' ? type : type === 'directory' ? 'folder' : 'other';
      await take({ path: name, size, kind, content: entry as AsyncIterable<Uint8Array> });
      entry.resume();
    }
  } catch (error) {
    if (error !== tarError && !sourceError) throw error;
  } finally {
    extract.destroy();
    source.destroy();
  }
  if (sourceError) throw sourceError;
  if (tarError)
    throw new CorruptedError(`It is not a tar file, or is cut short (${messageOf(tarError).split('.')[0]}).`);
}
