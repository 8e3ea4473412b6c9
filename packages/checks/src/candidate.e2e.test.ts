import { needs } from '@exgen/testing/needs';
import { expect, test } from 'vitest';
import { judgeBy } from './fixtures/judge.ts';

const settings = (more) => ({ 'exercise.json': JSON.stringify({ title: 'T', language: 'python', ...more }) });

// No test reaches either bound.
const WEAK = {
  ...settings({}),
  'statement.md': 'Read an integer n. Print 0 if n is negative, n if n is at most 50, and 50 otherwise.',
  'solution/main.py': 'n = int(input())\nprint(min(max(n, 0), 50))\n',
  'tests/1.in': '3\n',
  'tests/1.ans': '3\n',
  'tests/2.in': '7\n',
  'tests/2.ans': '7\n',
};

test('what a candidate does not need does not keep its inputs from being varied', async (context) => {
  await needs(context, 'pytest');
  const judge = (more, parameters = {}) =>
    judgeBy('kills-mutants', { ...WEAK, ...more }, { parameters: { mutants: 3, ...parameters } });
  const args = settings({ test_args: { 1: ['x'] } });
  const plain = await judge({});
  expect([plain.verdict, plain.metrics.holes > 0]).toEqual(['rejected', true]);
  expect((await judge(args, { platform_features: true })).metrics.holes).toBeUndefined();
  const all = { ...args, 'tests/2.files/x.txt': '', 'tests/input_validators/v.py': 'raise SystemExit(43)' };
  const { verdict, message, findings } = await judge(all);
  expect(plain).toMatchObject({ verdict, message, findings });
});

test("a candidate that needs a platform's framework is accepted only where the study allows it", async (context) => {
  await needs(context, 'pytest');
  const notebook = (value) => ({
    ...settings({ framework: 'nbgrader' }),
    'statement.md': 'Set `one`.',
    'starter/notebook.py': 'one = 0\n',
    'solution/notebook.py': `one = ${value}\n`,
    'tests/cells/1-one.py': 'assert one == 1\n',
  });
  const verdict = async (value, parameters = {}) =>
    (await judgeBy('solution-passes', notebook(value), { parameters })).verdict;
  expect([await verdict(1), await verdict(2), await verdict(1, { platform_features: true })]).toEqual([
    'error',
    'rejected',
    'accepted',
  ]);
});
