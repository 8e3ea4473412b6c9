import { join } from 'node:path';
import { createMask } from '@exgen/process';
import { scratch } from '@exgen/testing/files';
import { expect, test } from 'vitest';
import { withDiskCheck } from './disk.ts';

test.for([
  ['names its output', null, "cp: error writing 'OUT/a': No space left on device", 'interrupted'],
  ['comes with a crash', 'crashed', 'OSError: [Errno 28] No space left on device', 'interrupted'],
  ["quotes a candidate's test", null, 'test_save failed: ENOSPC\nwrote OUT/a', null],
  ['comes with a timeout', 'timed-out', 'OUT/a: ENOSPC', 'timed-out'],
])('on a disk that has room again, a report of a full disk that %s', async ([, fault, log, expected]) => {
  const folder = scratch({ 'output/a': '' });
  const folders = { output_dir: join(folder, 'output'), state_dir: join(folder, 'state') };
  const call = async () => ({ fault, response: null, log: log.replace('OUT', folders.output_dir) });
  expect((await withDiskCheck(folders, createMask([]), call)).fault).toBe(expected);
});
