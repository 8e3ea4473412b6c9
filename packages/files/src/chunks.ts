import { closeSync, constants, fsyncSync, openSync, type PathLike, readSync, writeFileSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';

/** Content of any size, piece by piece. */
export type Chunks = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

const CHUNK_BYTES = 2 ** 18;

export async function* fileChunks(file: PathLike): Chunks {
  // A pipe in place of the file must not block.
  const fd = openSync(file, constants.O_RDONLY | constants.O_NONBLOCK);
  try {
    for (;;) {
      const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
      const read = readSync(fd, chunk);
      if (read === 0) return;
      yield chunk.subarray(0, read);
      // Signals are heard only between turns of the event loop.
      await setImmediate();
    }
  } finally {
    closeSync(fd);
  }
}

/** Writes a new file that only its owner can read. A `durable` one is on the disk before this returns. */
export async function writeChunks(file: string, chunks: Chunks, { durable = false } = {}): Promise<void> {
  const fd = openSync(file, 'wx', 0o600);
  try {
    for await (const chunk of chunks) writeFileSync(fd, chunk);
    if (durable) fsyncSync(fd);
  } finally {
    closeSync(fd);
  }
}

export function streamOf(chunks: Chunks): ReadableStream<Uint8Array> {
  const pieces = (async function* () {
    yield* chunks;
  })();
  return new ReadableStream({
    async pull(controller) {
      const { done, value } = await pieces.next();
      if (done) controller.close();
      else controller.enqueue(value);
    },
    cancel: async () => void (await pieces.return()),
  });
}
