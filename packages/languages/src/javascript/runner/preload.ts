// Runs inside the sandbox before the tests. It fixes `Math.random`, and notes which test is running, since Bun writes
// its report only at the end.
import { afterEach, beforeEach, expect } from 'bun:test';
import { ftruncateSync, openSync, writeSync } from 'node:fs';
import { sortAsNode } from './node-sort.ts';
import { seededRandom } from './seed.ts';

const marker = openSync(process.env.EXGEN_RUNNING_TEST ?? '', 'w');
const { getState } = expect as unknown as { getState(): { currentTestName?: string; testPath?: string } };
const { stringify } = JSON;

beforeEach(() => {
  const { currentTestName, testPath } = getState.call(expect);
  writeSync(marker, stringify({ name: currentTestName, path: testPath }), 0);
});
afterEach(() => ftruncateSync(marker));

Math.random = seededRandom(Number(process.env.EXGEN_SEED));

if (process.env.EXGEN_AS_NODE) sortAsNode(globalThis);

if (process.env.EXGEN_EXPECT) {
  const { expect: jestExpect }: typeof import('expect') = require(process.env.EXGEN_EXPECT);
  afterEach(() => {
    const [missed] = jestExpect.extractExpectedAssertionsErrors();
    if (missed) throw missed.error;
  });
  Object.assign(globalThis, { $jestExpect: jestExpect });
}
