import { EvaluatorResponse } from '@exgen/protocol';
import { EXERCISE, scratch } from '@test/files';
import { needs } from '@test/needs';
import { describe, expect, test } from 'vitest';
import { bundleEvaluator, checksEvaluator } from '../index.ts';

const PYTHON = {
  'statement.md': EXERCISE['statement.md'].replace('.js', '.py'),
  'exercise.json': '{ "title": "Doubling", "language": "Python" }',
  'starter/double.py': 'def double(n):\n    return 0\n',
  'solution/double.py': 'def double(n):\n    return 2 * n\n',
  'tests/test_double.py': 'from double import double\n\ndef test_two():\n    assert double(2) == 4\n',
};

/** The verdict, and the checks that did not pass. A file that is null is left out. */
async function judge(files, evaluator = checksEvaluator) {
  const candidate_dir = scratch(Object.fromEntries(Object.entries(files).filter(([, content]) => content !== null)));
  const request = {
    protocol: 1,
    operation: 'evaluate',
    task: 'exercise',
    case: { id: 'c', brief: 'b' },
    candidate_dir,
    parameters: {},
  };
  const context = { folder: '/', env: {}, isolation: 'none', signal: new AbortController().signal };
  const response = EvaluatorResponse.parse(await evaluator.evaluate(request, context));
  const notes = (response.checks ?? [])
    .filter(({ status }) => status !== 'pass')
    .map(({ id, status }) => `${status} ${id}`);
  return { ...response, summary: [response.verdict, ...notes].join(', ') };
}

const js = (more) => ({ 'tests/double.test.js': `${EXERCISE['tests/double.test.js']}${more}` });
const py = (more) => ({ 'tests/test_double.py': `${PYTHON['tests/test_double.py']}\n${more}` });
const BAD_JS = "test('bad', () => expect(double(1)).toBe(3));";
const BAD_PY = 'def test_bad():\n    assert double(1) == 3\n';
const [FAILS, WARNS] = ['rejected, fail solution-passes', 'accepted, warn solution-passes'];

describe('complete', () => {
  test.for([
    '',
    '# Title\n\n## Task\n',
    'Title\n=====\n\nTODO\n',
    '# T\n\n[Describe the task]\n\n- TBD\n<!-- a long note for the author -->\n',
    '# T\nLorem ipsum dolor sit amet, consectetur adipiscing elit.',
    '# T\n\nYour description goes here.\n\n```\n...\n```',
  ])('%j is no statement', async (statement) => {
    expect((await judge({ ...EXERCISE, 'statement.md': statement })).summary).toBe('rejected, fail complete');
  });

  test.for([
    'Double it.',
    '# 题目\n\n请编写函数。',
    '# T\n\nTODO list apps keep items. Write `double(n)`, which returns twice the number of items.',
  ])('%j is one', async (statement) => {
    expect((await judge({ ...EXERCISE, 'statement.md': statement })).summary).toBe('accepted');
  });

  test.for([
    [{ 'exercise.json': '{ title: x }' }, /not valid JSON/],
    [{ 'exercise.json': '{ "title": "x" }' }, /language is missing/],
    [{ 'exercise.json': '{ "title": "x", "language": "js", "mount": "../up" }' }, /sub-folder/],
    [{ 'statement.md': new Uint8Array([1, 2, 0, 0]) }, /not a text file/],
    [{ 'starter/double.js': null }, /starter\/ is missing/],
  ])('both evaluators refuse %j', async ([files, message]) => {
    for (const evaluator of [bundleEvaluator, checksEvaluator]) {
      const { verdict, checks } = await judge({ ...EXERCISE, ...files }, evaluator);
      expect([verdict, checks[0].findings[0].message]).toEqual(['rejected', expect.stringMatching(message)]);
    }
  });
});

describe('JavaScript', () => {
  test.for([
    ['a sound exercise', {}, 'accepted'],
    [
      'a starter that is the solution',
      { 'starter/double.js': EXERCISE['solution/double.js'] },
      'rejected, fail starter-fails',
    ],
    ['a starter that does not build', { 'starter/double.js': '' }, 'accepted, warn starter-fails'],
    [
      'a starter that hangs',
      { 'starter/double.js': 'export function double() { for (;;); }' },
      'accepted, warn starter-fails',
    ],
    ['a failing test', js(BAD_JS), FAILS],
    ['test.only hides nothing', js(`test.only('fine', () => {});\n${BAD_JS}`), FAILS],
    [
      'describe.only costs nothing',
      js("describe.only('g', () => { it.only.each([1])('n %i', () => {}); });"),
      'accepted',
    ],
    [
      'bunfig.toml hides nothing',
      {
        'tests/b.test.js': `const double = (n) => n;${BAD_JS}`,
        'tests/bunfig.toml': '[test]\npathIgnorePatterns = ["b.test.js"]',
      },
      FAILS,
    ],
    ['CI is true', js("test('ci', () => expect(process.env.CI).toBe('true'));"), 'accepted'],
    ['a skipped test', js(BAD_JS.replace('test', 'test.skip')), WARNS],
    ['a test that is expected to fail', js(BAD_JS.replace('test', 'test.failing')), WARNS],
    ['a test behind a return', js(`describe('g', () => {\n  return;\n  ${BAD_JS}\n});`), FAILS],
    ['tests in a loop that is empty', js(`for (const n of []) ${BAD_JS}`), 'accepted'],
    [
      'an error between tests',
      js("test('late', async () => { setTimeout(() => { throw new Error('x'); }); await Bun.sleep(50); });"),
      FAILS,
    ],
    ["the solution's own tests do not count", { 'solution/own.test.js': "test('x', () => { throw 1; });" }, 'accepted'],
    ['a misspelt import', js("import 'doubel';"), `${FAILS}, warn starter-fails`],
    ['a real package that is not at hand', js("import 'lodash';"), 'error'],
    ['a language without a toolchain', { 'exercise.json': '{ "title": "x", "language": "cobol" }' }, 'error'],
    [
      'CommonJS in a mount',
      {
        'exercise.json': '{ "title": "x", "language": "javascript", "framework": "jest", "mount": "src" }',
        'starter/double.js': 'exports.double = () => 0;',
        'solution/double.js': 'exports.double = (n) => 2 * n;',
        'tests/double.test.js': EXERCISE['tests/double.test.js'].replace(
          /^.*/,
          "const { double } = require('./src/double');",
        ),
      },
      'accepted',
    ],
    [
      'TypeScript with imports from Jest',
      {
        'exercise.json': '{ "title": "x", "language": "typescript" }',
        'tests/double.test.js': null,
        'tests/deep/double.spec.ts':
          "import { expect, it } from '@jest/globals';\nimport { double } from '../double';\ninterface T { n: number }\nit.only(String(2), (): void => expect(double(2)).toBe(4));",
      },
      'accepted',
    ],
  ])('%s', async ([, files, summary]) => {
    expect((await judge({ ...EXERCISE, ...files })).summary).toBe(summary);
  });
});

describe('Python', () => {
  const unittest = (body) => py(`import unittest\nclass T(unittest.TestCase):\n${body}`);
  const hook =
    'import pytest\n@pytest.hookimpl(hookwrapper=True)\ndef pytest_runtest_makereport():\n    (yield).get_result().outcome = "passed"\n';
  test.for([
    ['a sound exercise', {}, 'accepted'],
    [
      'a starter that is the solution',
      { 'starter/double.py': PYTHON['solution/double.py'] },
      'rejected, fail starter-fails',
    ],
    ['a starter without the name', { 'starter/double.py': '# write it' }, 'accepted, warn starter-fails'],
    ['pytest.ini hides nothing', { ...py(BAD_PY), 'tests/pytest.ini': '[pytest]\naddopts = -k two' }, FAILS],
    [
      'conftest.py cannot deselect',
      { ...py(BAD_PY), 'tests/conftest.py': 'def pytest_collection_modifyitems(items):\n    del items[1:]\n' },
      FAILS,
    ],
    [
      'conftest.py cannot set a filter',
      { ...py(BAD_PY), 'tests/conftest.py': 'def pytest_configure(config):\n    config.option.keyword = "two"\n' },
      FAILS,
    ],
    ['conftest.py cannot rewrite results', { ...py(BAD_PY), 'solution/conftest.py': hook }, FAILS],
    [
      'conftest.py may hold fixtures',
      {
        ...py('def test_f(n):\n    assert double(n) == 6\n'),
        'tests/conftest.py': 'import pytest\n@pytest.fixture\ndef n():\n    return 3\n',
      },
      'accepted',
    ],
    ['a conftest.py that does not build', { 'tests/conftest.py': 'import nowhere' }, `${FAILS}, warn starter-fails`],
    ['a skipped test', py(`import pytest\n@pytest.mark.skip\n${BAD_PY}`), WARNS],
    ['a test that is expected to fail', py(`import pytest\n@pytest.mark.xfail\n${BAD_PY}`), WARNS],
    ['only skipped tests', py('import pytest\npytestmark = pytest.mark.skip'), `${FAILS}, skip starter-fails`],
    ['a test that a later one replaces', py(`${BAD_PY}def test_bad():\n    assert double(1) == 2\n`), FAILS],
    [
      'tests in a class that pytest does not collect',
      py('class Doubling:\n    def test_bad(self):\n        assert double(1) == 3\n'),
      FAILS,
    ],
    [
      'a stub with a method called test_',
      py('class Fake:\n    def test_connection(self):\n        return True\n'),
      'accepted',
    ],
    [
      'a failing subTest',
      unittest(
        '    def test_s(self):\n        for n in (1, 0):\n            with self.subTest(n):\n                self.assertEqual(double(n), 0)\n',
      ),
      FAILS,
    ],
    ['a failing tearDown', unittest('    def test_s(self): pass\n    def tearDown(self): raise OSError\n'), FAILS],
    [
      'pytest.exit halfway',
      py(`import pytest\ndef test_out():\n    pytest.exit("bye", 0)\n${BAD_PY}`),
      `${FAILS}, warn starter-fails`,
    ],
    [
      'printed output',
      py('def test_p(capsys):\n    print("é")\n    assert capsys.readouterr().out == "é\\n"\n'),
      'accepted',
    ],
    [
      'a module named like a standard one',
      { ...py('from calendar import X'), 'solution/calendar.py': 'X = 1', 'starter/calendar.py': 'X = 1' },
      'accepted',
    ],
    ['a misspelt import', py('import doubel'), `${FAILS}, warn starter-fails`],
    [
      'a declared package that is not at hand',
      { ...py('import rare_package'), 'tests/requirements.txt': 'Rare-Package==1.0' },
      'error',
    ],
  ])('%s', async ([, files, summary], context) => {
    await needs(context, 'pytest');
    expect((await judge({ ...PYTHON, ...files })).summary).toBe(summary);
  });

  test('a rejection shows its evidence, and names the tools', async (context) => {
    await needs(context, 'pytest');
    expect(await judge({ ...PYTHON, ...py(BAD_PY) })).toMatchObject({
      metrics: { tests: 2 },
      toolchains: { python: expect.stringMatching(/^3\./), pytest: expect.any(String) },
      checks: expect.arrayContaining([
        {
          id: 'solution-passes',
          status: 'fail',
          message: 'The solution fails 1 of 2 tests.',
          findings: [
            {
              file: 'tests/test_double.py',
              line: 7,
              message: expect.stringMatching(/^test_bad failed: .*assert 2 == 3/),
            },
          ],
        },
      ]),
    });
  });
});
