import { messageOf } from '@exgen/protocol';
import { Corrupted } from './age.ts';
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

interface Sink {
  write(chunk: Uint8Array): boolean;
  end(last: undefined): unknown;
  once(event: 'drain' | 'close', listener: () => void): unknown;
  off(event: 'drain' | 'close', listener: () => void): unknown;
  destroyed: boolean;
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
    for (const { path, size, content } of files) {
      const { promise, resolve, reject } = Promise.withResolvers<void>();
      const entry = pack.entry({ name: path, size, mode: 0o600, ...stamp }, (error) =>
        error ? reject(error) : resolve(),
      );
      entry.on('error', reject);
      await Promise.all([pour(content, entry), promise]);
    }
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
  const poured = pour(tar, extract).catch((error) => extract.destroy((sourceError = error)));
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
    await poured;
  }
  if (sourceError) throw sourceError;
  if (tarError) throw new Corrupted(`It is no tar file, or is cut short (${messageOf(tarError).split('.')[0]}).`);
}

/** Writes no faster than `sink` reads, and stops when it is destroyed. */
async function pour(chunks: Chunks, sink: Sink): Promise<void> {
  for await (const chunk of chunks) {
    if (sink.destroyed) return;
    if (sink.write(chunk)) continue;
    const { promise, resolve } = Promise.withResolvers<void>();
    for (const event of ['drain', 'close'] as const) sink.once(event, resolve);
    await promise;
    for (const event of ['drain', 'close'] as const) sink.off(event, resolve);
  }
  sink.end(undefined);
}
