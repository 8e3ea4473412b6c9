import { textsOf } from '@exgen/testing/texts';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { describeEnding } from '../io/ending.ts';
import { readBuildErrors } from './build.ts';
import { NOTHING } from './report.ts';

const forAll = (...args) => fc.assert(fc.property(...args), { seed: 1, numRuns: 200 });
const name = fc.stringMatching(/^[a-z]\w{0,8}$/);
const line = fc.integer({ min: 1, max: 9999 });

test('a program or compiler that failed is never taken for one that did not, whatever it printed', async () => {
  const printed = textsOf(
    'a.c¦:¦1¦: error: ¦undefined reference to `¦\'¦  at ¦(¦)¦  File "¦", line ¦Error¦/sandbox/work/',
  );
  await forAll(printed, (stderr) => {
    const execution = { ...NOTHING, code: 1, stderr };
    expect(readBuildErrors(execution, '/sandbox').length).toBeGreaterThan(0);
    expect(describeEnding(execution, '/sandbox', ['a.c']).status).toBe('crash');
  });
});

test("a compiler's errors come back with their places", async () => {
  const error = fc.record({ file: name.map((stem) => `my src/é${stem}.c`), line, message: name });
  await forAll(fc.array(error, { minLength: 1 }), (errors) => {
    const stderr = errors.map(({ file, line, message }) => `./${file}:${line}:7: error: ${message}\n   ^~~\n`).join('');
    expect(readBuildErrors({ ...NOTHING, code: 1, stderr }, '/sandbox')).toEqual(errors);
  });
});
