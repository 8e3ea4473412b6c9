import { expect, test } from 'vitest';
import { measureBuild } from './measure.ts';

test.runIf(process.platform === 'linux')('the site of a synthetic release is built and measured', async () => {
  const build = await measureBuild({ cases: 1, systems: 2, repetitions: 1 });
  expect(build.attempts).toBe(2);
  expect(build.first_load_bytes).toBeGreaterThan(build.first_page_bytes);
  expect(build.largest_attempt_bytes).toBeGreaterThan(0);
});
