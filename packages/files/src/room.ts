import { rmSync, statfsSync } from 'node:fs';
import { join } from 'node:path';
import { codeOf } from '@exgen/protocol';
import { writeFile } from './write.ts';

/** Writers seldom get the very last blocks. */
const LAST_BYTES = 2 ** 20;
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

/** Also when a quota or the inodes are used up, which only a write shows. */
export function isDiskFull(folder: string): boolean {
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
