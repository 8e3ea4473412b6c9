import { extended, FARES, junit } from '@exgen/testing/fares';
import { expect, test } from 'vitest';
import { judgeBy } from '../fixtures/judge.ts';

const python = (test, more = {}) =>
  extended(FARES.python(), {
    'solution/fares.py': 'def _half(price):\n    return price / 2  # never rounded\n',
    'tests/test_fares.py': `import fares, inspect\ndef test_it(): assert ${test}\n`,
    ...more,
  });

test.for([
  ['layout', python('"age < 18" in inspect.getsource(fares)')],
  ['comments', python('"never rounded" in inspect.getsource(fares)')],
  ['locals', python('"price" in fares.fare.__code__.co_varnames', { 'solution/fares.py': '' })],
  ['privates', python('fares._half(8) == 4')],
  [
    'locals',
    extended(FARES.javascript(), {
      'tests/fares.test.js': "test('t', () => expect(String(fare)).toMatch(/\\bprice/));",
    }),
  ],
  [
    'privates',
    {
      ...FARES.java(),
      'solution/Fares.java': 'class Fares { private static int full = 8; static int fare(int age) { return full; } }',
      'tests/FaresTest.java': junit('@Test void t() throws Exception { Fares.class.getDeclaredField("full"); }'),
    },
  ],
  [
    'privates',
    extended(FARES.c([]), {
      'solution/fares.c': 'static int half(int n) { return n / 2; }\n',
      'tests/test_fares.c': '#include "fares.c"\nvoid test_half(void) { TEST_ASSERT_EQUAL_INT(4, half(8)); }\n',
    }),
  ],
])('tests that depend on %s (%#)', async ([category, files]) => {
  const { status, findings } = await judgeBy('accepts-rewrites', files);
  expect([status, findings.flatMap((finding) => finding.category ?? [])]).toEqual(['fail', [category]]);
  expect(findings[0].diff).toMatch(/^@@/);
});

test.for([
  ...Object.entries(FARES).map(([language, make]) => [`plain tests in ${language}`, make()]),
  [
    'a test of a private name that the statement gives',
    python('fares._half(8) == 4', { 'statement.md': 'Add `_half`.' }),
  ],
  ['a test that a construct is absent', python('"while" not in inspect.getsource(fares)')],
])('%s pass', async ([, files]) => {
  expect((await judgeBy('accepts-rewrites', files)).status).toBe('pass');
});

test('a rewrite that breaks the solution is no fault of the tests', async () => {
  const files = python('fares.halve(8) == 4  # through _half', {
    'solution/fares.py':
      'import sys\ndef _half(n): return n / 2\ndef halve(n): return getattr(sys.modules[__name__], "_half")(n)\n',
  });
  expect((await judgeBy('accepts-rewrites', files)).status).toBe('warn');
});
