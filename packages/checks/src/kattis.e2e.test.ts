import { scratch } from '@exgen/testing/files';
import { needs } from '@exgen/testing/needs';
import { expect, test } from 'vitest';
import { checkPaths } from './paths.ts';

const NEW = 'problem_format_version: 2025-09\nname: T\n';
const BASE = {
  'problem.yaml': NEW,
  'statement/problem.en.md': 'Print twice the number.',
  'data/secret/1.in': '2\n',
  'data/secret/1.ans': '4\n',
  'submissions/accepted/a.py': 'print(2 * int(input()))',
};

async function check(files, only = ['solution-passes', 'known-programs']) {
  const [exercise] = await checkPaths([scratch({ ...BASE, ...files })], { only }, () => {});
  const found = exercise.checks.flatMap(({ status, findings }) => (status === 'pass' ? [] : (findings ?? [])));
  return { ...exercise, found: found.map(({ file, message }) => `${file}: ${message}`) };
}

test('a test has its own arguments and files, which the input validators get too', async (context) => {
  await needs(context, 'sandbox', 'python3');
  const program = `import os, sys
factor = int(open('factor.in').read()) if os.path.exists('factor.in') else 1
print(factor * int(sys.argv[1]) * int(input()))`;
  const validator = `import os, sys
assert os.path.exists('factor.in') == (sys.argv[2] == '1')
sys.exit(42 if int(input()) <= int(sys.argv[1]) else 43)`;
  const { verdict, found, metrics } = await check({
    'data/secret/test_group.yaml': 'args: [2]\ninput_validator_args: { bounds: [4] }',
    'data/secret/1.yaml': 'args: [1]',
    'data/secret/1.files/factor.in': '2',
    'data/secret/2.in': '5\n',
    'data/secret/2.ans': '10\n',
    'submissions/accepted/a.py': program,
    'input_validators/bounds.py': validator,
    'input_validators/same.ctd': '',
  });
  expect([verdict, metrics.tests, found]).toEqual([
    'rejected',
    2,
    ['data/secret/2.in: input_validators/bounds.py ended with code 43, and so does not accept it.'],
  ]);
});

test('validators are built and run by their scripts, and each submission by its entry point', async (context) => {
  await needs(context, 'sandbox', 'python3', 'c++');
  const started = (code) => `if __name__ == '__main__':\n    ${code}`;
  const { verdict, found, checks } = await check({
    'problem.yaml': `${NEW}constants: { slack: 0.5 }\nlimits: { time_resolution: 0.25, time_multipliers: { ac_to_time_limit: 1 } }`,
    'output_validator/build': '#!/bin/sh\r\necho \'exec python3 v.py "$@" {{slack}}\' > run\r\n',
    'output_validator/v.py':
      'import sys\nsys.exit(42 if abs(float(open(sys.argv[2]).read()) - float(input())) <= float(sys.argv[4]) else 43)',
    'input_validators/any/run': 'exit 42',
    'submissions/accepted/b/gen.py': started('print(7)'),
    'submissions/accepted/b/sol.py': started('print(4.25)'),
    'submissions/accepted/c.cpp':
      '#include <cstdio>\nconstexpr int four() { if consteval { return 4; } else { return 4uz; } }\nint main() { printf("%d", four()); }\nstatic_assert(__cplusplus > 202002L);',
    'submissions/time_limit_exceeded/t.py': 'import time\ntime.sleep(0.9)\nprint(4)',
    'submissions/submissions.yaml': 'accepted/b: { entrypoint: sol.py }',
  });
  expect([verdict, found]).toEqual(['accepted', []]);
  expect(checks[1].message).toMatch(/^3 of 3 known programs .* The input validators accept 1 input\.$/);
});

test('a script that lacks a tool gives no verdict, and an input validator that never works only a warning', async (context) => {
  await needs(context, 'sandbox', 'python3');
  expect(await check({ 'output_validator/run': 'exec no-such-tool' })).toMatchObject({
    verdict: 'error',
    message: expect.stringContaining('no-such-tool'),
  });
  expect(await check({ 'input_validators/v.py': 'import sys\nsys.argv[1]' })).toMatchObject({
    verdict: 'accepted',
    found: [expect.stringContaining('ended with code 1')],
  });
});
