import { exgen } from '@exgen/testing/cli';
import { read, scratch } from '@exgen/testing/files';
import { needs } from '@exgen/testing/needs';
import { expect, test } from 'vitest';

const PACKAGE = {
  'problem.yaml': 'problem_format_version: 2025-09\nname: T\nlimits: { time_limit: 0.5 }',
  'statement/problem.en.md': 'Print twice the number.',
  'data/secret/1.in': '2\n',
  'data/secret/1.ans': '4\n',
};

test('Python that is too slow is judged on PyPy, and without it gets no verdict', async (context) => {
  await needs(context, 'python3');
  if (Bun.which('pypy3')) context.skip('needs a machine without pypy3');
  const folder = scratch({
    ...PACKAGE,
    'submissions/accepted/a.py': "import os, time\ntime.sleep(0 if 'IS_PYPY' in os.environ else 9)\nprint(4)",
  });
  const tools = scratch({ 'bin/pypy3': '#!/bin/sh\nIS_PYPY=1 exec python3 "$@"\n' });
  const check = (env) => exgen(folder, 'check . --only solution-passes --isolation none', env);
  expect(await check()).toMatchObject({ code: 3, stdout: expect.stringContaining('pypy3 is not installed') });
  expect(await check({ PATH: `${process.env.PATH}:${tools}/bin` })).toMatchObject({ code: 0 });
});

test("strengthen writes tests with their group's arguments, and within its validator's bounds", async (context) => {
  await needs(context, 'sandbox', 'python3');
  const folder = scratch({
    ...PACKAGE,
    'data/secret/test_group.yaml': 'args: [2]\ninput_validator_args: [3]',
    'input_validators/v.py': 'import sys\nassert 1 <= int(input()) <= int(sys.argv[1])\nsys.exit(42)',
    'submissions/accepted/a.py': 'import sys\nprint(int(sys.argv[1]) * int(input()))\n',
  });
  expect(await exgen(folder, 'strengthen . --write')).toMatchObject({ code: 0 });
  const written = [...new Bun.Glob('data/secret/strengthened-*.in').scanSync(folder)].map((path) =>
    [path, path.replace(/in$/, 'ans')].map((each) => Number(read(folder, each))).join(),
  );
  expect(written).not.toEqual([]);
  expect(['1,2', '3,6']).toEqual(expect.arrayContaining(written));
});
