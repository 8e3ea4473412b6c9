import { dirname } from 'node:path';
import { freeBytes, watchDisk } from '@exgen/files';
import type { Mask } from '@exgen/process';
import type { Call } from '@exgen/protocol';
import { readOutput } from './freeze.ts';

/** Enough to record the tries that are under way. */
const RESERVE_MIB = 16;

/** A full disk is no fault of a system. So no call starts on one, and no answer that was given on one stands. */
export async function mindingDisk<Response>(
  outputFolder: string,
  mask: Mask,
  call: () => Promise<Call<Response>>,
): Promise<Call<Response>> {
  const folder = dirname(outputFolder);
  if (freeBytes(folder) < RESERVE_MIB * 2 ** 20) {
    const detail = `The disk of ${folder} has less than ${RESERVE_MIB} MiB free. Make room there.`;
    return { fault: 'cannot-start', detail, response: null, wall_time_ms: null, log: '' };
  }
  using disk = watchDisk(folder);
  const called = await call();
  const isOwnEnding = called.fault === null || called.fault === 'crashed' || called.fault === 'invalid-response';
  // Output that is refused anyway may be what filled the disk, and would fill it again.
  if (!isOwnEnding || !disk.wasFull() || typeof readOutput(outputFolder, mask) === 'string') return called;
  return { ...called, fault: 'interrupted', detail: 'The disk was full, so its files may be cut short.' };
}
