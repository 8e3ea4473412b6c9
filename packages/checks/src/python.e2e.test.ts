import { EXERCISE } from '@exgen/testing/files';
import { needs } from '@exgen/testing/needs';
import { describe, expect, test } from 'vitest';
import { FAILS, judge, WARNS } from './fixtures/judge.ts';

const PYTHON = {
  'statement.md': EXERCISE['statement.md'].replace('.js', '.py'),
  'exercise.json': '{ "title": "Doubling", "language": "Python" }',
  'starter/double.py': 'def double(n):\n    return 0\n',
  'solution/double.py': 'def double(n):\n    return 2 * n\n',
  'tests/test_double.py': 'from double import double\n\ndef test_two():\n    assert double(2) == 4\n',
};

const py = (more) => ({ 'tests/test_double.py': `${PYTHON['tests/test_double.py']}\n${more}` });
const BAD_PY = 'def test_bad():\n    assert double(1) == 3\n';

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
      'conftest.py may contain fixtures',
      {
        ...py('def test_f(n):\n    assert double(n) == 6\n'),
        'tests/conftest.py': 'import pytest\n@pytest.fixture\ndef n():\n    return 3\n',
      },
      'accepted',
    ],
    [
      'a conftest.py beside deeper tests is there from the start',
      {
        'tests/deep/conftest.py': 'def pytest_sessionstart(session):\n    session.config.n = 3\n',
        'tests/deep/test_deep.py': 'def test_n(pytestconfig):\n    assert pytestconfig.n == 3\n',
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
      'such a test with the name of one that ran',
      py('class Doubling:\n    def test_two(self):\n        assert double(1) == 3\n'),
      FAILS,
    ],
    [
      'tests that a subclass inherits',
      py('class Base:\n    def test_one(self):\n        assert double(1) == 2\nclass TestIt(Base): pass\n'),
      'accepted',
    ],
    [
      'a test that starts python',
      py(
        'import subprocess, sys\ndef test_p():\n    assert subprocess.check_output(["python", "-c", "import sys; print(sys.version)"], text=True).strip() == sys.version\n',
      ),
      'accepted',
    ],
    [
      'a starter that needs a package, beside a solution that fails',
      { ...py(BAD_PY), 'starter/double.py': 'import timeout_decorator' },
      `${FAILS}, warn starter-fails`,
    ],
    [
      'tests that skip themselves on the starter',
      {
        'tests/test_double.py':
          'import pytest\nfrom double import double\ndef test_a(): assert double\ndef test_b():\n    if not double(2): pytest.skip()\n',
      },
      'accepted, warn starter-fails',
    ],
    [
      'sources as Windows saves them',
      {
        'solution/double.py': Buffer.from('# f\xfcr\r\ndef double(n):\r\n    return 2 * n\r\n', 'latin1'),
        'starter/double.py': Buffer.from(`\ufeff${PYTHON['starter/double.py']}`, 'utf16le'),
      },
      'accepted',
    ],
    ['a data file called .in', { 'tests/sample.in': '1' }, 'accepted'],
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
    ['pytest.exit halfway', py(`import pytest\ndef test_out():\n    pytest.exit("bye", 0)\n${BAD_PY}`), FAILS],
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
      'error, skip solution-passes, skip starter-fails',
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
