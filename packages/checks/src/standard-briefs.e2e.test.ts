import { join } from 'node:path';
import { loadCases } from '@exgen/datasets';
import { readTree } from '@exgen/files';
import { CONSTRUCTS } from '@exgen/languages';
import { ROOT } from '@exgen/testing/files';
import { expect, test } from 'vitest';
import { judgeBy } from './fixtures/judge.ts';

const BASELINE_TESTS = 6;

test('the demands of every standard brief reject an exercise that ignores it', async () => {
  const passed = [];
  for (const { id, language, demands } of loadCases('exgen:core-1')) {
    const { min_tests = 0, uses, forbids = [] } = demands;
    expect(CONSTRUCTS).toEqual(expect.arrayContaining([...uses, ...forbids]));
    // To count its tests would take a build in every language.
    if (min_tests > BASELINE_TESTS) continue;
    const files = Object.fromEntries(readTree(join(ROOT, 'examples/core-study/baseline', language)));
    const { status } = await judgeBy('meets-brief', files, { language, demands: { uses, forbids } });
    if (status !== 'fail') passed.push(id);
  }
  expect(passed).toEqual([]);
});

const exercise = (statement, starter, solution) => ({
  'exercise.json': '{ "title": "Marks", "language": "javascript" }',
  'statement.md': statement,
  'starter/marks.js': starter,
  'solution/marks.js': solution,
  'tests/marks.test.js': "import { total } from './marks.js';\ntest('total', () => expect(total([2, 3])).toBe(5));\n",
});
const LOOP =
  'export function total(marks) {\n  let sum = 0;\n  for (const mark of marks) sum += mark;\n  return sum;\n}\n';
const REDUCE = 'export function total(marks) {\n  return marks.reduce((sum, mark) => sum + mark, 0);\n}\n';

test.for([
  ['a refactoring', 'pass', 'refactoring', REDUCE],
  ['a refactoring that changes only a comment', 'fail', 'refactoring', `// Tidy now.\n${LOOP}`],
  ['a refactoring that only the statement asks for', 'fail', undefined, REDUCE],
  ['a debugging exercise', 'fail', 'debugging', REDUCE],
])('a starter that passes the tests, in %s: %s', async ([, status, kind, solution]) => {
  const files = exercise('Refactoring: rewrite `total` with `reduce`.', LOOP, solution);
  expect(await judgeBy('starter-fails', files, { demands: { kind } })).toMatchObject({ status });
});

test('in a program to debug, a right function that is listed beside the faulty one is no leak', async () => {
  const best = (sign) => `${LOOP}export function best(marks) {\n  return ${sign}Math.max(...marks);\n}\n`;
  const statement = 'One of these has a bug.\n\n- `total(marks)` is their sum.\n- `best(marks)` is the highest.\n';
  const status = async (demands) =>
    (await judgeBy('no-leak', exercise(statement, best('-'), best('')), { demands })).status;
  expect([await status({ kind: 'debugging' }), await status({})]).toEqual(['pass', 'fail']);
});
