import { CASES, extended, FARES, junit, settings } from '@exgen/testing/fares';
import { describe, expect, test } from 'vitest';
import { judgeBy } from '../fixtures/judge.ts';

const mutate = (files, parameters) => judgeBy('kills-mutants', files, { parameters });
const added = ({ findings }) =>
  findings.flatMap(({ diff }) => diff.match(/^\+.*/gm)).map((line) => line.slice(1).trim());

describe.for(Object.keys(FARES))('%s', (language) => {
  test('tests of both sides of each boundary kill every mutant', async () => {
    const { status, metrics } = await mutate(FARES[language]());
    expect([status, metrics.mutation_score, metrics.mutants_did_not_build]).toEqual(['pass', 1, 0]);
  });

  test('one happy path is too weak', async () => {
    const { status, metrics } = await mutate(FARES[language]([[40, 8]]));
    expect(status).toBe('fail');
    expect(metrics.mutation_score).toBeLessThan(0.5);
  });
});

const js = FARES.javascript;

test('where no witness can be searched for, the survivors show which test is missing', async () => {
  const result = await mutate(FARES.c(CASES.filter(([age]) => age !== 18)));
  expect(result.status).toBe('pass');
  expect(added(result).sort()).toEqual(['if (age < 19) price = 3;', 'if (age <= 18) price = 3;']);
});

test('a hole has the diff of its mutant, and its witness', async () => {
  const result = await mutate(js(CASES.filter(([age]) => age !== 18)));
  expect(result.status).toBe('warn');
  expect(result.findings.find(({ category }) => category === 'boundary')).toMatchObject({
    file: 'solution/fares.js',
    line: 3,
    witness: { input: 'fare(18)', expected: '8', got: '3' },
    diff: '@@ -2,3 +2,3 @@\n   let price = 8;\n-  if (age < 18) price = 3;\n+  if (age <= 18) price = 3;\n   if (age < 6) price = 0;',
  });
});

test.for([
  [{ min_mutation_score: 1 }, 'warn'],
  [{ min_mutation_score: 1, max_survivors: 1 }, 'fail'],
])('two survivors with %j: %s', async ([parameters, status]) => {
  expect((await mutate(js(CASES.filter(([age]) => age !== 18)), parameters)).status).toBe(status);
});

test('the sample follows the seed, and neither comments nor layout', async () => {
  const weak = FARES.c([[40, 8]]);
  const sample = async (files, seed) => added(await mutate(files, { mutants: 5, seed })).join();
  const first = await sample(weak, 1);
  expect(await sample({ ...weak, 'solution/fares.c': `// Fares\n\n${weak['solution/fares.c']}` }, 1)).toBe(first);
  expect(await sample(weak, 2)).not.toBe(first);
});

test('tests that kill nothing fail, however few the mutants', async () => {
  const files = {
    ...js(),
    'statement.md': 'Set it.',
    'solution/fares.js': 'export const free = 6;',
    'tests/fares.test.js': "import { free } from './fares.js';\ntest('t', () => expect(free).toBeDefined());",
  };
  expect(await mutate(files)).toMatchObject({ status: 'fail', metrics: { mutants_survived: 1, mutants_killed: 0 } });
});

describe('a function without a test', () => {
  const isFree = 'def is_free(age):\n    return fare(age) == 0\n';
  const python = (more) => mutate(extended(FARES.python(), more));

  test.for([
    ['a stub in the starter', { 'starter/fares.py': 'def is_free(age):\n    pass\n' }, 'fail'],
    ['named in the statement', { 'statement.md': 'Add `is_free(age)`.' }, 'fail'],
    ['given in the starter', { 'starter/fares.py': isFree, 'statement.md': '`is_free` is given.' }, 'pass'],
    ['never asked for', {}, 'pass'],
    [
      'tested for one answer only',
      {
        'statement.md': 'Add `is_free`.',
        'tests/test_fares.py': 'from fares import is_free\ndef test_free(): assert is_free(1)\n',
      },
      'fail',
    ],
  ])('%s', async ([, more, status]) => {
    expect((await python({ 'solution/fares.py': isFree, ...more })).status).toBe(status);
  });

  test('a special method only warns', async () => {
    const { status, metrics } = await python({
      'starter/fares.py': 'class Pass:\n    def __repr__(self):\n        pass\n',
      'solution/fares.py':
        'class Pass:\n    def __repr__(self):\n        return f"Pass({1 + 2})"\nif __name__ == "__main__":\n    print(fare(1) + 2)\n',
    });
    expect([status, metrics.mutation_score]).toEqual(['warn', 1]);
  });
});

test('a hang counts as caught, and apart', async () => {
  const { metrics } = await mutate({
    ...js([[2, 2]]),
    'solution/fares.js': 'export function fare(age) {\n  let n = age - age;\n  while (n < age) n++;\n  return n;\n}\n',
  });
  // `n--` and a loop without a body never end.
  expect(metrics.mutants_timed_out).toBe(2);
  const caught = metrics.mutants_killed + 2;
  expect(metrics.mutation_score).toBe(caught / (caught + metrics.mutants_survived));
});

test('what does not build is outside the score, and tests see a changed constant', async () => {
  const { metrics } = await mutate({
    ...FARES.java(),
    'solution/Fares.java':
      'class Fares {\n  static final int FULL = 8;\n  static int fare(int age) {\n    int price;\n    price = age;\n    return price;\n  }\n}\n',
    'tests/FaresTest.java': junit('@Test void both() { assertEquals(8, Fares.FULL); assertEquals(4, Fares.fare(4)); }'),
  });
  expect(metrics).toMatchObject({ mutation_score: 1, mutants_killed: 2, mutants_did_not_build: 1 });
});

test('an io exercise is mutated in its main program', async () => {
  const io = (tests) => ({
    'statement.md': 'Print the fare.',
    ...settings('python'),
    'solution/main.py': `${FARES.python()['solution/fares.py']}if __name__ == "__main__":\n    print(fare(int(input())))\n`,
    ...Object.fromEntries(
      tests.flatMap(([age, fare]) => [
        [`tests/${age}.in`, `${age}`],
        [`tests/${age}.ans`, `${fare}`],
      ]),
    ),
  });
  expect([(await mutate(io(CASES))).status, (await mutate(io([[40, 8]]))).status]).toEqual(['pass', 'fail']);
});

test.for([
  ['Math.random()', 1],
  ['{ nextInt: () => 0.5 }.nextInt()', 5],
])('with %s, a function has %i mutants', async ([draw, total]) => {
  const { metrics } = await mutate({
    ...js([[1, 7]]),
    'solution/fares.js': `export const fare = () => [7, ${draw}].at(0);`,
  });
  expect(metrics.mutants_killed + metrics.mutants_survived).toBe(total);
});

test.for([
  ['a guard', 'def demo():\n    print(fare(1) + 2)\nif __name__ == "__main__":\n    demo()\n'],
  ['closing statements', 'age = 3\nprint(fare(age) + 2)\n'],
])('a demonstration in %s is not mutated, though the tests have a main', async ([, demo]) => {
  const more = {
    'solution/fares.py': demo,
    'tests/test_fares.py': 'import unittest\nif __name__ == "__main__":\n    unittest.main()\n',
  };
  expect(await mutate(extended(FARES.python(), more))).toMatchObject({
    status: 'pass',
    metrics: { mutation_score: 1 },
  });
});
