import { readSync, writeSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { Reply, Request, Settings } from './messages.ts';

/** Not stdin and stdout, which belong to the tests. */
const [REQUESTS, REPLIES] = [3, 4];
/** Beyond what the first run left. More would be taken from the next program's limit. */
const MOST_GROWTH = 400 * 2 ** 20;

export function readSettings(): Settings {
  const settings = JSON.parse(process.env.EXGEN_SETTINGS ?? '');
  delete process.env.EXGEN_SETTINGS;
  return settings;
}

/** Answers one request after another. It blocks in between, so that nothing runs unmetered. */
export async function serve(handle: (request: Request) => Promise<Reply>): Promise<never> {
  const { exit, memoryUsage } = process;
  let firstBytes: number | undefined;
  writeSync(REPLIES, 'ready\n');
  for (let line = readLine(); line; line = readLine()) {
    const reply = await handle(JSON.parse(line));
    stopEsbuild();
    const bytes = memoryUsage.rss();
    if (!reply.needsBuild) firstBytes ??= bytes;
    writeSync(
      REPLIES,
      `${JSON.stringify({ ...reply, isSpent: reply.isSpent || bytes > (firstBytes ?? bytes) + MOST_GROWTH })}\n`,
    );
  }
  return exit(0);
}

/** The supervisor ends its process after each request. Only after `stop` does it start another. */
function stopEsbuild(): void {
  for (const [path, module] of Object.entries(createRequire(process.execPath).cache))
    if (path.endsWith('/esbuild/lib/main.js')) void module?.exports.stop?.();
}

function readLine(): string {
  const chunks: Buffer[] = [];
  while (chunks.at(-1)?.at(-1) !== 0x0a) {
    const chunk = Buffer.allocUnsafe(2 ** 14);
    const size = readSync(REQUESTS, chunk);
    if (size === 0) return '';
    chunks.push(chunk.subarray(0, size));
  }
  return Buffer.concat(chunks).toString();
}
