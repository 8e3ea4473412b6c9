import { rmSync, statfsSync } from 'node:fs';
import { join } from 'node:path';
import { codeOf } from '@exgen/protocol';
import { writeFile } from './write.ts';

/** Writers seldom get the very last blocks. */
const LAST_BYTES = 2 ** 20;
const FASTEST_BYTES_PER_MS = 2e6;
const PROBE = new Uint8Array(4096);

/** Infinite where the file system does not tell. */
export function freeBytes(folder: string): number {
  try {
    const { blocks, bavail, bsize } = statfsSync(folder);
    return blocks > 0 && bavail >= 0 ? bavail * bsize : Number.POSITIVE_INFINITY;
  } catch {
    return Number.POSITIVE_INFINITY;
  }
}

/** A disk may be full for just a moment, so this keeps looking: the more often, the sooner it could fill up. */
export function watchDisk(folder: string): Disposable & { wasFull(): boolean } {
  let [least, timer] = [Number.POSITIVE_INFINITY, undefined as Timer | undefined];
  const look = (): void => {
    const free = freeBytes(folder);
    least = Math.min(least, free);
    timer = setTimeout(look, Math.min(Math.max(free / FASTEST_BYTES_PER_MS, 10), 10_000));
  };
  timer = setTimeout(look, 10);
  return { wasFull: () => least < LAST_BYTES || isFull(folder), [Symbol.dispose]: () => clearTimeout(timer) };
}

/** Also when a quota or the inodes are used up, which only a write shows. */
function isFull(folder: string): boolean {
  if (freeBytes(folder) < LAST_BYTES) return true;
  const probe = join(folder, '.probe');
  try {
    writeFile(probe, PROBE);
    return false;
  } catch (error) {
    return codeOf(error) === 'ENOSPC' || codeOf(error) === 'EDQUOT';
  } finally {
    rmSync(probe, { force: true });
  }
}
