import { scratch } from '@exgen/testing/files';
import { expect, test } from 'vitest';
import { importFrom } from '../../fixtures/import-from.ts';
import { JS, PLAIN, PY, README } from '../../fixtures/layouts.ts';

const fails = (message, ...findings) => ({ id: 'solution-passes', status: 'fail', message, findings });
const wrongValue = (file) => fails('The solution fails 1 of 2 tests.', { file, message: 'assert 0 == 2' });
const STARTER_PASSES = { id: 'starter-fails', status: 'fail', message: 'The starter passes every test.' };
const IO = { 'README.md': README, 'tests/1.in': '1\n', 'tests/1.out': '2\n' };
const IN_JS = { 'README.md': README, 'fence.js': JS.stub, 'solution/fence.js': JS.done };
const IN_PLACE = { 'README.md': README, 'fence.py': PY.stub, 'solution/fence.py': PY.done };

test.for([
  ['a wrong value', PLAIN, wrongValue('tests/test_fence.py')],
  ['a syntax error', PLAIN, fails('The solution does not build or load.', { message: 'SyntaxError' })],
  ['a wrong output', { ...IO, 'solution.py': 'print(0)' }, wrongValue('tests/1.in')],
  ['a starter that is done', { ...PLAIN, 'starter/fence.py': PY.done }, STARTER_PASSES],
])("%s is the exercise's own fault", async ([, files, check]) => {
  expect((await importFrom(scratch(files))).imported.doubtAbout([check])).toBeUndefined();
});

test.for([
  ["fixture 'db' not found", PLAIN, fails('', { message: "fixture 'db' not found" })],
  ['may be a starter', { ...IO, 'main.py': 'print(0)' }, wrongValue('tests/1.in')],
  ['reads its command line', { ...IO, 'solution.py': 'open(sys.argv[1])' }, wrongValue('tests/1.in')],
  [
    'for a runner that exgen does not have',
    { ...IN_PLACE, 'tests/check.py': 'import fence\nexit(0)' },
    fails('It crashes.'),
  ],
  ['are for ava', { ...IN_JS, 'fence.test.js': `const test = require('ava');\n${JS.test('./fence')}` }, fails('')],
  [
    'test_gate.py fails, but nothing shows that it loads',
    {
      ...IN_PLACE,
      'test_fence.py': PY.test(),
      'gate.py': 'def gate(): pass',
      'test_gate.py': 'from gate import gate\ndef test_a(): pass',
    },
    wrongValue('test_gate.py'),
  ],
  [
    'the tests load the solution too',
    { ...IN_PLACE, 'test_fence.py': PY.test('import fence\nfrom solution.fence import posts') },
    STARTER_PASSES,
  ],
])('a failure is refused with "%s"', async ([reason, files, check]) => {
  const doubt = (await importFrom(scratch(files))).imported.doubtAbout([check]);
  expect(doubt).toContain(reason);
  expect(doubt).toMatch(/exgen took README.md for the statement;.* for the solution;.*exgen.yaml/);
});
