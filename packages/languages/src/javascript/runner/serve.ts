import { readSync, writeSync } from 'node:fs';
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
    const bytes = memoryUsage.rss();
    if (!reply.needsBuild) firstBytes ??= bytes;
    writeSync(
      REPLIES,
      `${JSON.stringify({ ...reply, isSpent: reply.isSpent || bytes > (firstBytes ?? bytes) + MOST_GROWTH })}\n`,
    );
  }
  return exit(0);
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
