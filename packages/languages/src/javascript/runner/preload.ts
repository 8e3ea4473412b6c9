// Runs inside the sandbox before the tests. It fixes `Math.random`, and notes which test is running, since Bun writes
// its report only at the end.
import { afterEach, beforeEach, expect } from 'bun:test';
import { ftruncateSync, openSync, writeSync } from 'node:fs';

const marker = openSync(process.env.EXGEN_RUNNING_TEST ?? '', 'w');
const { getState } = expect as unknown as { getState(): { currentTestName?: string; testPath?: string } };
const { stringify } = JSON;

beforeEach(() => {
  const { currentTestName, testPath } = getState.call(expect);
  writeSync(marker, stringify({ name: currentTestName, path: testPath }), 0);
});
afterEach(() => ftruncateSync(marker));

// A 32-bit linear congruential generator, whose high bits are good enough for exercises.
let state = Number(process.env.EXGEN_SEED);
const next = (): number => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0);
Math.random = (): number => ((next() >>> 6) * 2 ** 27 + (next() >>> 5)) / 2 ** 53;
