import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { parseJson, publishFolder } from '@exgen/files';
import { digestHex, digestJson, errorCode, isSwitchedOn, messageOf } from '@exgen/protocol';
import { withProgress } from '@exgen/terminal';
import envPaths from 'env-paths';
import { z } from 'zod';
import { MachineFault } from './machine-fault.ts';

/** In each entry: a stamp for each of its files. A cut jar would otherwise look like an exercise that does not build. */
const STAMPS = '.stamps.json';
const Stamps = z.record(z.string(), z.string());
/** Wheels may have gigabytes, so of other files only the size is known. */
const SUMMED = /\.(jar|class|jsa)$/;

/** Writes an entry into a folder that becomes it. */
type Fill = (draft: string) => Promise<unknown>;

const filling = new Map<string, Promise<string>>();
const inspected = new Set<string>();

export function cacheFolder(): string {
  return resolve(process.env.EXGEN_CACHE || envPaths('exgen', { suffix: '' }).cache);
}

export function isOffline(): boolean {
  return isSwitchedOn('EXGEN_OFFLINE');
}

export function cachePath(kind: string, key: unknown): string {
  return join(cacheFolder(), kind, digestHex(digestJson([STAMPS, key])).slice(0, 24));
}

/** The folder of an entry that has been filled. Throws when it is damaged. */
export function findCached(kind: string, key: unknown): string | undefined {
  const folder = cachePath(kind, key);
  if (!existsSync(folder)) return undefined;
  if (!inspected.has(folder)) inspect(folder);
  return folder;
}

/**
 * A folder of the user's cache that is filled once, whole or not at all. A failure is not tried again by this process.
 * `what` names it to a user who has to wait.
 */
export async function cached(kind: string, key: unknown, fill: Fill, what = kind): Promise<string> {
  const folder = cachePath(kind, key);
  if (findCached(kind, key)) return folder;
  const started = filling.get(folder) ?? withProgress(`Installing ${what}`, () => publish(folder, fill));
  filling.set(folder, started);
  return started;
}

/** Throws when an entry has been damaged or removed since this process first used it. */
export function inspectCacheAgain(): void {
  for (const folder of [...inspected].filter((each) => each.startsWith(cacheFolder()))) inspect(folder);
}

async function publish(folder: string, fill: Fill): Promise<string> {
  try {
    await publishFolder(folder, async (draft) => {
      await fill(draft);
      const entries = readdirSync(draft, { recursive: true, withFileTypes: true });
      const files = entries.filter((entry) => entry.isFile()).map(({ parentPath, name }) => join(parentPath, name));
      const stamps = Object.fromEntries(files.map((file) => [relative(draft, file), fileStamp(file)]));
      writeFileSync(join(draft, STAMPS), JSON.stringify(stamps));
    });
  } catch (error) {
    const isDisk =
      errorCode(error) !== undefined || /No space left on device|Disk quota exceeded/.test(messageOf(error));
    const cure = 'It and the temporary folder must be writable, and have room. EXGEN_CACHE and TMPDIR name others.';
    const message = `exgen cannot fill its cache ${cacheFolder()}: ${messageOf(error)}\n${cure}`;
    // Another exgen may have been quicker.
    if (!existsSync(folder)) throw isDisk ? new MachineFault(message) : error;
  }
  filling.delete(folder);
  inspected.add(folder);
  return folder;
}

function inspect(folder: string): void {
  inspected.delete(folder);
  const { data: stamps } = Stamps.safeParse(parseJson(attempt(() => readFileSync(join(folder, STAMPS), 'utf8'))));
  const damaged = stamps
    ? Object.keys(stamps).find((path) => attempt(() => fileStamp(join(folder, path))) !== stamps[path])
    : STAMPS;
  if (damaged)
    throw new MachineFault(
      `exgen's cache is damaged: ${damaged} is missing, changed or unreadable in ${folder}. Delete that folder, and run "exgen doctor --install".`,
    );
  inspected.add(folder);
}

function fileStamp(file: string): string {
  return SUMMED.test(file) ? `crc32 ${Bun.hash.crc32(readFileSync(file))}` : `${statSync(file).size} bytes`;
}

function attempt(read: () => string): string {
  try {
    return read();
  } catch {
    return '';
  }
}
