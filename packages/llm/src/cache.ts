import { mkdir, readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { parseJson, publishFile, writeFile } from '@exgen/files';
import { digestHex, digestJson } from '@exgen/protocol';
import { Reply } from './answer.ts';

export function replyFile(cacheFolder: string, key: unknown): string {
  return join(cacheFolder, 'replies', `${digestHex(digestJson(key))}.json`);
}

/** A damaged entry is a miss. */
export async function readCached(file: string): Promise<Reply | undefined> {
  return Reply.safeParse(parseJson(await readFile(file, 'utf8').catch(() => ''))).data;
}

/** Whole or not at all, and for this user alone: a reply may quote a private dataset. */
export async function writeCached(file: string, reply: Reply): Promise<void> {
  await mkdir(dirname(file), { recursive: true });
  publishFile(file, (draft) => writeFile(draft, JSON.stringify(reply), { mode: 0o600 }));
}
