import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { exgen } from '@exgen/testing/cli';
import { CASES, FARES, settings } from '@exgen/testing/fares';
import { read, scratch, within } from '@exgen/testing/files';
import { needs } from '@exgen/testing/needs';
import { beforeEach, expect, test } from 'vitest';

beforeEach((context) => needs(context, 'sandbox', 'pytest'));

const WEAK = FARES.python(CASES.filter(([age]) => age !== 18));
const SOLUTION = WEAK['solution/fares.py'];
const LATE = SOLUTION.replace('age < 18', 'age <= 18');
const json = async (folder, args) => JSON.parse((await exgen(folder, `${args} --json`)).stdout).exercises[0];

test('the tests are printed as a patch, and nothing changes', async () => {
  const folder = scratch(within('fares', WEAK));
  const { code, stdout } = await exgen(folder, 'strengthen fares');
  expect([code, readdirSync(join(folder, 'fares/tests'))]).toEqual([0, ['test_fares.py']]);
  expect(stdout).toContain('+def test_fare_with_18_gives_8():\n+    assert fare(18) == 8\n');
  expect(stdout).toContain("The expected values are the solution's");
  expect(Bun.spawnSync(['git', 'apply'], { cwd: folder, stdin: Buffer.from(stdout) }).exitCode).toBe(0);
  expect(read(folder, 'fares/tests/test_strengthened.py')).toContain('from fares import fare');
});

test('written tests fail a wrong program, leave no hole, and are not written twice', async () => {
  const folder = scratch({ ...within('fares', WEAK), 'late/fares.py': LATE });
  expect((await exgen(folder, 'test fares --program late')).code).toBe(0);
  expect(await json(folder, 'strengthen fares --write')).toMatchObject({ status: 'strengthened', written_to: 'fares' });
  expect(read(folder, 'fares/tests/test_fares.py')).toBe(WEAK['tests/test_fares.py']);
  expect((await json(folder, 'check fares --only kills-mutants')).metrics.holes).toBe(0);
  expect((await exgen(folder, 'test fares --program late')).stdout).toContain('test_fare_with_18_gives_8');
  expect(await json(folder, 'strengthen fares --write')).toMatchObject({ status: 'unchanged', files: [] });
});

test('--out copies every exercise, and the new tests of a Kattis package are secret', async () => {
  const folder = scratch({
    'set/twice/problem.yaml': 'name: Twice\n',
    'set/twice/problem_statement/problem.md': 'Print twice the number.',
    'set/twice/data/sample/1.in': '4\n',
    'set/twice/data/sample/1.ans': '8\n',
    'set/twice/submissions/accepted/a.py': 'print(2 * int(input()))\n',
    ...within('set/broken', { ...WEAK, 'solution/fares.py': 'def fare(age): return 0\n' }),
  });
  const { code, stdout } = await exgen(folder, 'strengthen set --out strong');
  expect([code, stdout]).toEqual([2, expect.stringContaining('Its solution does not pass its tests')]);
  const [input, answer] = ['in', 'ans'].map((ending) =>
    read(folder, `strong/twice/data/secret/strengthened-01.${ending}`),
  );
  expect(Number(answer)).toBe(2 * Number(input));
  expect([
    existsSync(join(folder, 'strong/broken/statement.md')),
    existsSync(join(folder, 'set/twice/data/secret')),
  ]).toEqual([true, false]);
  expect((await exgen(folder, 'strengthen set --out strong')).stderr).toContain('exists already');
});

test('submissions are grouped by witness, and named in no finding', async () => {
  const programs = {
    'ann.py': LATE,
    'bo/fares.py': LATE,
    'cy.py': SOLUTION,
    'di.py': SOLUTION,
    'ed.py': 'def fare(age): return 0\n',
  };
  const folder = scratch({ ...within('fares', WEAK), ...within('programs', programs) });
  const { programs: report, checks } = await json(folder, 'check fares --only kills-mutants --programs programs');
  expect(report).toEqual({
    total: 5,
    passing: 4,
    groups: [
      { witness: { input: 'fare(18)', expected: '8', got: '3' }, programs: ['ann.py', 'bo'], is_disputed: false },
    ],
  });
  expect(JSON.stringify(checks)).not.toContain('ann.py');
});

test('an input on which all submissions agree against the solution gets no test', async () => {
  const folder = scratch({
    ...within('fares', WEAK),
    ...within('programs', { 'a.py': LATE, 'b.py': LATE, 'c.py': LATE }),
  });
  const { disputed, files } = await json(folder, 'strengthen fares --programs programs');
  expect(disputed).toEqual([{ input: 'fare(18)', expected: '8', got: '3' }]);
  expect(files[0].text).not.toContain('fare(18)');
});

test('objects, errors, floats and changes in place are written for unittest', async () => {
  const solution =
    'class Tank:\n    def __init__(self):\n        self.level = 0.0\n    def fill(self, litres):\n        if litres < 0:\n            raise ValueError("negative")\n        self.level += litres / 3\n\ndef order(items):\n    items.sort()\n';
  const folder = scratch({
    ...settings('python'),
    'statement.md':
      '`Tank.fill` adds a third to `level`, and raises `ValueError` for a negative amount. `order` sorts in place.',
    'starter/tank.py': 'class Tank:\n    pass\n',
    'solution/tank.py': solution,
    'tests/test_tank.py':
      'import unittest\nfrom tank import *\nclass T(unittest.TestCase):\n    def test_a(self):\n        t = Tank(); t.fill(6); self.assertEqual(t.level, 2)\n    def test_b(self):\n        xs = [3, 1, 2]; order(xs); self.assertEqual(xs, [1, 2, 3])\n',
  });
  const [{ text }] = (await json(folder, 'strengthen .')).files;
  for (const part of [
    'with self.assertRaises(ValueError):\n            tank.fill(-',
    'self.assertAlmostEqual(tank.level, ',
    'order(argument)\n        self.assertEqual(argument, [',
  ])
    expect(text).toContain(part);
});

test('a promise to leave the argument as it is gets a test, though the input comes in any order', async () => {
  const folder = scratch({
    ...within('ranks', {
      ...settings('python'),
      'statement.md': '`lowest` is given numbers in any order, and returns the two lowest. Do not modify the list.',
      'starter/ranks.py': 'def lowest(xs):\n    pass\n',
      'solution/ranks.py': 'def lowest(xs):\n    return sorted(xs)[:2]\n',
      'tests/test_ranks.py': 'from ranks import lowest\ndef test_a(): assert sorted(lowest([5, 1, 4])) == [1, 4]\n',
    }),
    'sorts/ranks.py': 'def lowest(xs):\n    xs.sort()\n    return xs[:2]\n',
  });
  await exgen(folder, 'strengthen ranks --write');
  expect((await exgen(folder, 'test ranks --program sorts')).stdout).toContain(
    'test_lowest_leaves_its_argument_unchanged',
  );
});

test('what a JavaScript generator yields is compared as an array', async () => {
  const folder = scratch({
    ...settings('javascript'),
    'statement.md': '`evens(xs)` yields the even numbers of `xs`.',
    'starter/m.js': 'export function* evens(xs) {}\n',
    'solution/m.js': 'export function* evens(xs) {\n  for (const x of xs) if (x % 2 === 0) yield x;\n}\n',
    'tests/m.test.js':
      "import { expect, test } from 'bun:test';\nimport { evens } from './m.js';\ntest('a', () => expect([...evens([1, 2])]).toEqual([2]));\n",
  });
  expect((await json(folder, 'strengthen .')).files[0].text).toContain('expect(Array.from(evens([');
});
