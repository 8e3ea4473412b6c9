import { EXERCISE, tree } from '@exgen/testing/files';
import { textsOf } from '@exgen/testing/texts';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { CHECK_IDS, ChecksParameters, checkExercise } from './evaluator.ts';
import { STATEMENTS, VALUES } from './fixtures/statements.ts';

const ONLY_READING = ChecksParameters.parse({
  skip: CHECK_IDS.filter((id) => !['complete', 'no-leak', 'consistent', 'meets-brief'].includes(id)),
});
const checkUnrun = (files) =>
  checkExercise(
    tree({ ...EXERCISE, ...files }),
    { id: 'a', brief: 'b', demands: { forbids: ['recursion'] } },
    ONLY_READING,
    { isolation: 'none' },
  );

test('the checks that run nothing give a verdict on any statement and any code', async () => {
  const code = textsOf(`${VALUES}¦export ¦function double(n) {¦return ¦class A {¦const ¦=>¦;¦.¦// TODO¦/*¦*/¦\``);
  const property = fc.asyncProperty(STATEMENTS, code, code, async (statement, starter, solution) => {
    const files = { 'statement.md': statement, 'starter/double.js': starter, 'solution/double.js': solution };
    expect((await checkUnrun(files)).verdict).toMatch(/^(accepted|rejected)$/);
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

const doubling = (expression) => ({
  'solution/double.js': `export function double(n) {\n  return ${expression};\n}\n`,
});

test('source that is nested too deeply to be read is an error, and is not passed over', async () => {
  expect(await checkUnrun(doubling(`n${' + n'.repeat(13_000)}`))).toMatchObject({
    verdict: 'error',
    message: expect.stringContaining('double.js is nested more than 12,000 levels deep'),
  });
});

test('padding switches off no check, and a large file that the student is given does no harm', async () => {
  const padding = ' '.repeat(2 ** 18);
  expect(await checkUnrun(doubling(`2 * n${padding}`))).toMatchObject({
    verdict: 'error',
    message: expect.stringContaining('solution/double.js is larger than 256 KiB'),
  });
  const table = `export const table = [];${padding}`;
  expect((await checkUnrun({ 'solution/table.js': table, 'starter/table.js': table })).verdict).toBe('accepted');
});
