import { constants, createReadStream, fsyncSync, openSync, type PathLike, writeFileSync } from 'node:fs';
import { openFile } from './open.ts';

/** Content of any size, piece by piece. */
export type Chunks = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

const CHUNK_BYTES = 2 ** 18;

export async function* fileChunks(file: PathLike): Chunks {
  // A pipe in place of the file must not block.
  const fd = openSync(file, constants.O_RDONLY | constants.O_NONBLOCK);
  yield* createReadStream('', { fd, highWaterMark: CHUNK_BYTES });
}

/** Writes a new file that only its owner can read. A `durable` one is on the disk before this returns. */
export async function writeChunks(file: string, chunks: Chunks, { durable = false } = {}): Promise<void> {
  using out = openFile(file, 'wx', 0o600);
  for await (const chunk of chunks) writeFileSync(out.fd, chunk);
  if (durable) fsyncSync(out.fd);
}
