import { writeSync } from 'node:fs';
import { Writable } from 'node:stream';

/**
 * Makes printing wait for the reader. Otherwise a write fails, or piles up in memory, when a busy machine reads late.
 */
export function blockOutput(): void {
  for (const [name, fd] of [
    ['stdout', 1],
    ['stderr', 2],
  ] as const) {
    if (!process.versions.bun) {
      Reflect.get(process[name], '_handle')?.setBlocking(true);
      continue;
    }
    // Bun's own stream would switch the descriptor over as it opens.
    const stream = new Writable({
      write(chunk: Buffer, _, done) {
        for (let sent = 0; sent < chunk.length; ) sent += writeSync(fd, chunk, sent);
        done();
      },
    });
    Object.assign(process, { [name]: Object.assign(stream, { fd }) });
  }
}
