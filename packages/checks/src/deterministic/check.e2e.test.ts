import { extended, FARES, junit } from '@exgen/testing/fares';
import { tree } from '@exgen/testing/files';
import { needs } from '@exgen/testing/needs';
import { expect, test } from 'vitest';
import { judgeBy } from '../fixtures/judge.ts';
import { checkExercise, parseParameters } from '../index.ts';

const python = (tests) => extended(FARES.python(), { 'tests/test_fares.py': tests });
const js = (tests) => extended(FARES.javascript(), { 'tests/fares.test.js': tests });
const java = (tests) => ({ ...FARES.java(), 'tests/FaresTest.java': tests });

test.for([
  ['shared state in Python', python('seen = []\ndef test_a(): seen.append(1)\ndef test_b(): assert seen\n'), 'order'],
  ['the order of a set', python('def test_set(): assert list({"a", "b"}) == ["a", "b"]\n'), 'seed'],
  [
    'a set that is made of views',
    python('def test_keys(): assert list(dict(a=1, b=1).keys() | []) == ["a", "b"]\n'),
    'seed',
  ],
  [
    'shared state in JavaScript',
    js("let n = 0;\ntest('a', () => { n++; });\ntest('b', () => expect(n).toBe(1));"),
    'order',
  ],
  ['Math.random', js("test('luck', () => expect(Math.floor(Math.random() * 1e6) % 2).toBe(0));"), 'seed'],
  [
    'shared state in JUnit 5',
    java(junit('static int n;\n@Test void a() { n++; }\n@Test void b() { assertEquals(1, n); }')),
    'order',
  ],
  [
    'shared state in JUnit 4',
    java(
      'public class FaresTest { static int n;\n@org.junit.Test public void a() { n++; }\n@org.junit.Test public void b() { assert n == 1; } }',
    ),
    'order',
  ],
  [
    'the order of Set.of',
    java(junit('@Test void a() { assertEquals("[1, 2]", java.util.Set.of(1, 2).toString()); }')),
    'seed',
  ],
  ["Java's Math.random", java(junit('@Test void a() { assertTrue(Math.random() < 0.5); }')), 'seed'],
  [
    'shared state in C',
    extended(FARES.c([]), {
      'tests/test_fares.c': 'int n;\nvoid test_a(void) { n++; }\nvoid test_b(void) { TEST_ASSERT_EQUAL_INT(1, n); }\n',
    }),
    'order',
  ],
])('%s', async ([, files, category]) => {
  const { status, findings } = await judgeBy('deterministic', files);
  expect([status, findings[0].category]).toEqual(['fail', category]);
  expect(findings[0].file).toMatch(/^tests\//);
});

test('beside the other checks, it finds the same', async (context) => {
  await needs(context, 'sandbox');
  const files = tree(python('def test_set(): assert list({"a", "b"}) == ["a", "b"]\n'));
  const parameters = parseParameters({ only: ['solution-passes', 'starter-fails', 'deterministic'] });
  const check = (isSpare) =>
    checkExercise(files, undefined, parameters, { isolation: 'sandbox', hasSpareCore: () => isSpare });
  const beside = await check(true);
  expect(beside.checks.at(-1)).toMatchObject({ status: 'fail', findings: [{ category: 'seed' }] });
  expect(beside).toEqual(await check(false));
});

test.for([
  [
    'tests that are named after random data',
    python('import pytest, random\n@pytest.mark.parametrize("n", [random.random()])\ndef test_n(n): assert n < 1\n'),
  ],
  ['a test that fails every time', js("test('bad', () => expect(1).toBe(2));")],
])('%s pass', async ([, files]) => {
  expect((await judgeBy('deterministic', files, { parameters: { repeats: 3 } })).status).toBe('pass');
});
