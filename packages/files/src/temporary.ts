import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { ExgenError, errorCode } from '@exgen/protocol';
import { discardFolder, removeFolder } from './write.ts';

/**
 * Its stdin ends when exgen does, however that happens, and it then removes what starts with "$0". The second go is for
 * what a dying child has written since, or has made read-only.
 */
const SWEEPER = `trap '' HUP INT TERM
read -r _
set -- "$0"*
[ -e "$1" ] || exit 0
rm -rf -- "$@"
sleep 1
find "$0"* -type d -exec chmod u+rwx {} ';'
rm -rf -- "$0"*`;

/** By temporary folder, how the names of this process's folders there begin. */
const prefixes = new Map<string, string>();

/** A private folder under TMPDIR, which lasts no longer than this process. */
export function makeScratchFolder(): string {
  const parent = resolve(tmpdir());
  const prefix = prefixes.get(parent) ?? join(parent, `exgen-${randomName()}-`);
  if (!prefixes.has(parent)) sweepAfterExit(prefix);
  prefixes.set(parent, prefix);
  try {
    return mkdtempSync(prefix);
  } catch (error) {
    const advice = 'Set TMPDIR to a folder that you may write to, and that has room.';
    throw new ExgenError(
      'environment',
      `No temporary folder can be made in ${parent} (${errorCode(error)}). ${advice}`,
    );
  }
}

/** Calls `use` with a private folder under TMPDIR, and removes it afterwards. */
export async function withScratchFolder<T>(use: (folder: string) => Promise<T>): Promise<T> {
  const folder = makeScratchFolder();
  try {
    return await use(folder);
  } finally {
    await discardFolder(folder);
  }
}

/** The same, at a path that starts with `prefix`. */
export async function withPrivateFolder<T>(prefix: string, use: (folder: string) => Promise<T>): Promise<T> {
  const own = resolve(`${prefix}${randomName()}`);
  const sweeper = sweepAfterExit(own);
  try {
    const folder = mkdtempSync(own);
    return await use(folder).finally(() => removeFolder(folder));
  } finally {
    sweeper.kill('SIGKILL');
  }
}

function sweepAfterExit(prefix: string): Bun.Subprocess {
  const sweeper = Bun.spawn(['/bin/sh', '-c', SWEEPER, prefix], {
    cwd: '/',
    env: { PATH: `/usr/bin:/bin:${process.env.PATH}` },
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  sweeper.unref();
  return sweeper;
}

function randomName(): string {
  return crypto.getRandomValues(new Uint8Array(5)).toHex();
}
