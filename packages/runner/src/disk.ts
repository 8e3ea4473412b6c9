import { rmSync, statfsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { writeFile } from '@exgen/files';
import { failedCall, type Mask } from '@exgen/process';
import { type AdapterRequest, type Call, errorCode } from '@exgen/protocol';
import { readOutput } from './freeze.ts';

/** Enough to record the tries that are under way. */
const RESERVE_MIB = 16;
/** Writers seldom get the very last blocks. */
const FULL_BYTES = 2 ** 20;
const NO_SPACE = /ENOSPC|EDQUOT|No space left on device|quota exceeded/i;

/** A full disk is not a system's fault. So no call starts on one, and no answer that was given on one counts. */
export async function withDiskCheck<Response extends { message?: string | null }>(
  { output_dir, state_dir }: Pick<AdapterRequest, 'output_dir' | 'state_dir'>,
  mask: Mask,
  call: () => Promise<Call<Response>>,
): Promise<Call<Response>> {
  const folder = dirname(output_dir);
  if (freeBytes(folder) < RESERVE_MIB * 2 ** 20)
    return failedCall('cannot-start', `The disk of ${folder} has less than ${RESERVE_MIB} MiB free. Make room there.`);
  const called = await call();
  const { fault, log, response } = called;
  if (fault !== null && fault !== 'crashed' && fault !== 'invalid-response') return called;
  // The disk may have room again. A log may also quote a candidate's tests, so the words alone prove nothing.
  const isOwnError = (line: string): boolean =>
    fault === 'crashed' || line.includes(output_dir) || line.includes(state_dir);
  const wasFull = `${log}\n${response?.message}`.split('\n').some((line) => NO_SPACE.test(line) && isOwnError(line));
  // Output that is refused anyway may be what filled the disk, and would fill it again.
  if (!(wasFull || isFull(folder)) || typeof readOutput(output_dir, mask) === 'string') return called;
  return { ...called, fault: 'interrupted', detail: 'The disk was full, so its files may be cut short.' };
}

/** Infinite where the file system does not tell. */
function freeBytes(folder: string): number {
  try {
    const { blocks, bavail, bsize } = statfsSync(folder);
    return blocks > 0 && bavail >= 0 ? bavail * bsize : Number.POSITIVE_INFINITY;
  } catch {
    return Number.POSITIVE_INFINITY;
  }
}

/** Also when a quota or the inodes are used up, which only a write shows. */
function isFull(folder: string): boolean {
  if (freeBytes(folder) < FULL_BYTES) return true;
  const probe = join(folder, '.probe');
  try {
    writeFile(probe, new Uint8Array(4096));
    return false;
  } catch (error) {
    return NO_SPACE.test(errorCode(error) ?? '');
  } finally {
    rmSync(probe, { force: true });
  }
}
