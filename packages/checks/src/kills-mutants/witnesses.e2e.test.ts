import { CASES, FARES, settings } from '@exgen/testing/fares';
import { needs } from '@exgen/testing/needs';
import { beforeEach, expect, test } from 'vitest';
import { judgeBy } from '../fixtures/judge.ts';

beforeEach((context) => needs(context, 'pytest'));

const mutate = (files) => judgeBy('kills-mutants', files);
const witnesses = ({ findings }) => findings.flatMap(({ witness }) => witness ?? []);
const python = (statement, solution, ...asserts) => ({
  ...settings('python'),
  'statement.md': statement,
  'starter/task.py': `${/^def .*/m.exec(solution)[0]}\n    pass\n`,
  'solution/task.py': `${solution}\n`,
  'tests/test_task.py': `from task import *\n${asserts.map((each, at) => `def test_${at}(): assert ${each}\n`).join('')}`,
});
const io = (language, file, solution, cases) => ({
  ...settings(language),
  'statement.md': 'Print it.',
  [`solution/${file}`]: solution,
  ...Object.fromEntries(
    cases.flatMap(([input, answer], at) => [
      [`tests/${at}.in`, `${input}\n`],
      [`tests/${at}.ans`, `${answer}\n`],
    ]),
  ),
});

test('an untested boundary is a warning, with its witness', async () => {
  const { status, findings } = await mutate(FARES.python(CASES.filter(([age]) => age !== 18)));
  expect([status, findings]).toMatchObject([
    'warn',
    [
      {
        message: '`fare(18)` gives 8. With `<=` for `<` on line 3 it gives 3, and every test passes.',
        file: 'solution/fares.py',
        line: 3,
        witness: { input: 'fare(18)', expected: '8', got: '3' },
      },
    ],
  ]);
});

const GCD = 'def gcd(a, b):\n    return a if b == 0 else gcd(b, a % b)';

test.for([
  ['a constant', python('Write `gcd`.', GCD, 'gcd(17, 0) == 17'), 'constant-answer'],
  ['an argument', python('Write `gcd`.', GCD, 'gcd(4, 8) == 4', 'gcd(3, 9) == 3'), 'argument'],
  [
    'a table',
    python('`gcd(4, 6)` returns `2`, and `gcd(9, 6)` returns `3`.', GCD, 'gcd(4, 6) == 2', 'gcd(9, 6) == 3'),
    'table',
  ],
  ['a printed constant', io('python', 'main.py', 'print(int(input()) * 2)', [[4, 8]]), 'constant-answer'],
])('tests that %s passes are rejected', async ([, files, category]) => {
  const { status, findings } = await mutate(files);
  expect(status).toBe('fail');
  expect(findings.find((finding) => finding.category === category).witness).toBeDefined();
});

test('a single hole beside two tests rejects only if it is large', async () => {
  const fee = 'def fee(age):\n    return 2 if age <= 60 else 4';
  const status = async (...args) => (await mutate(python(...args))).status;
  expect(await status('`fee` is 2 up to the age of 60, and 4 above.', fee, 'fee(1) == 2', 'fee(61) == 4')).toBe('warn');
  expect(
    await status(
      '`after` gives the number after the larger one.',
      'def after(a, b):\n    return max(a, b) + 1',
      'after(5, 2) == 6',
      'after(3, 1) == 4',
    ),
  ).toBe('fail');
});

test('one gap in the data that several functions are tested with counts once', async () => {
  const names = ['one', 'two', 'three'];
  const solution = names.map((name) => `def ${name}(xs):\n    return list(xs)\n`).join('\n');
  const asserts = names.flatMap((name) => [`${name}([7, -2, 5]) == [7, -2, 5]`, `${name}([]) == []`]);
  const files = python('Each copies a list, which may have duplicates.', solution, ...asserts);
  const { status, metrics } = await mutate({ ...files, 'starter/task.py': solution.replaceAll('list(xs)', 'None') });
  expect([status, metrics.holes]).toEqual(['warn', 3]);
});

test('a text that is only copied into the result needs no test of its letters', async () => {
  const greet = 'def greet(name):\n    return f"Hello, {name}!"';
  const files = python('`greet` greets.', greet, 'greet("Ada") == "Hello, Ada!"', 'greet("Alan") == "Hello, Alan!"');
  expect((await mutate(files)).status).toBe('pass');
});

test('nor does a key', async () => {
  const asserts = ['has({"pan": 2}, "pan")', 'not has({"pan": 2}, "sal")', 'has({"sal": 1, "te": 0, "pan": 1}, "te")'];
  const { findings } = await mutate(python('`has` looks up.', 'def has(d, k):\n    return k in d', ...asserts));
  expect(findings.map(({ message }) => message).join()).not.toContain('argument 2');
});

test('a test that discards a result does not hide the holes of that function', async () => {
  const files = python(
    '`less` takes 1 from each.',
    'def less(xs):\n    return [x - 1 for x in xs if x > 1]',
    'less([1]) == []',
  );
  files['tests/test_task.py'] += 'def test_same():\n    xs = [5, 3]\n    less(xs)\n    assert xs == [5, 3]\n';
  expect(witnesses(await mutate(files)).map(({ got }) => got)).toContain('[]');
});

test('a survivor that does what the solution does is no hole', async () => {
  const solution = 'def size(n):\n    if n < 0:\n        return -n\n    return n';
  const { status, metrics } = await mutate(
    python('Write `size`.', solution, ...[-5, -1, 0, 1, 7].map((n) => `size(${n}) == ${Math.abs(n)}`)),
  );
  expect([status, metrics.holes, metrics.mutants_survived > 0]).toEqual(['pass', 0, true]);
});

const ROOT = 'def root(n):\n    if n < 0:\n        raise ValueError("negative")\n    return int(n ** 0.5)';
const ROOTS = ['root(0) == 0', 'root(1) == 1', 'root(8) == 2', 'root(9) == 3', 'root(99) == 9'];

test('an error is asked for only where the statement tells of it', async () => {
  const told = await mutate(python('`root` raises `ValueError` for a number below 0.', ROOT, ...ROOTS));
  expect(witnesses(told)[0]).toMatchObject({ input: 'root(-1)', expected: 'throws ValueError' });
  const untold = await mutate(python('Write `root`.', ROOT, ...ROOTS));
  expect(witnesses(untold).filter(({ input }) => input.includes('-'))).toEqual([]);
  expect(untold.findings.at(-1)).toMatchObject({ category: 'unreached', line: 3 });
});

test('a case that no test reaches has a witness, though it has no mutant', async () => {
  const find = 'def find(xs, x):\n    if x in xs:\n        return xs.index(x)\n    else:\n        return None';
  const asserts = ['find([4, 7, 7], 7) == 1', 'find([5], 5) == 0', 'find([9, 2, 3], 3) == 2'];
  const result = await mutate(python('`find` gives the first index, or `None`.', find, ...asserts));
  expect([result.status, witnesses(result).map(({ expected }) => expected)]).toEqual([
    'warn',
    expect.arrayContaining(['None']),
  ]);
});

test('a tie is a hole only where the statement settles it', async () => {
  const solution =
    'def longest(words):\n    best = ""\n    for word in words:\n        if len(word) > len(best):\n            best = word\n    return best';
  const asserts = [
    'longest(["ox", "horse", "cow"]) == "horse"',
    'longest(["pig", "a"]) == "pig"',
    'longest(["a", "hen"]) == "hen"',
    'longest(["a"]) == "a"',
  ];
  const kinds = async (statement) =>
    (await mutate(python(statement, solution, ...asserts))).findings.map(({ category }) => category);
  expect(await kinds('Write `longest`.')).not.toContain('boundary');
  expect(await kinds('`longest` gives the first of the longest words.')).toContain('boundary');
});

test('nor is a tie between places', async () => {
  const solution =
    'def peak(xs):\n    best = 0\n    for at in range(len(xs)):\n        if xs[at] > xs[best]:\n            best = at\n    return best';
  const asserts = ['peak([1, 1, 5]) == 2', 'peak([7, 2]) == 0', 'peak([3, 9, 4]) == 1', 'peak([2]) == 0'];
  const { findings } = await mutate(python('`peak` gives the index of the largest item.', solution, ...asserts));
  expect(findings.map(({ category }) => category)).not.toContain('boundary');
});

test('a sum that is never added to is a hole', async () => {
  const solution = 'def total(xs):\n    sum = 0\n    for x in xs:\n        sum += x\n    return sum';
  const { findings } = await mutate(python('Write `total`.', solution, 'total([0, 0, 4]) == 4', 'total([0, 7]) == 7'));
  expect(findings.map(({ message }) => message).join()).toContain('With `=` for `+=` on line 4');
});

test('a function that no test calls borrows its witness from another', async () => {
  const solution = 'def total(xs):\n    return sum(xs)\n\ndef largest(xs):\n    return max(xs)';
  const files = python('Write `total(xs)` and `largest(xs)`.', solution, 'total([1, 2]) == 3', 'total([4, 1, 2]) == 7');
  const result = await mutate({
    ...files,
    'starter/task.py': 'def total(xs):\n    pass\ndef largest(xs):\n    pass\n',
    'tests/test_task.py': files['tests/test_task.py'].replace('*', 'largest, total'),
  });
  expect(witnesses(result).map(({ input }) => input)).toContainEqual(expect.stringMatching(/^largest\(/));
});

test('an empty list that the statement treats is a hole, though the solution has no case for it', async () => {
  const asserts = ['total([1, 2]) == 3', 'total([-4, 1, 1]) == -2', 'total([5]) == 5'];
  const files = python('`total` adds up. An empty list gives 0.', 'def total(xs):\n    return sum(xs)', ...asserts);
  expect(witnesses(await mutate(files))).toEqual([{ input: 'total([])', expected: '0', got: 'crashes' }]);
});

test('a number that the solution wraps round may be beyond the length', async () => {
  const solution = 'def turn(xs, k):\n    k %= len(xs)\n    return xs[k:] + xs[:k]';
  const { findings } = await mutate(python('`turn` rotates.', solution, 'turn([1, 2, 3], 1) == [2, 3, 1]'));
  expect(findings.map(({ message }) => message).join()).toContain('Without `k %= len(xs)`');
});

test('a message that differs from a tested one by a letter may be asked for', async () => {
  const solution =
    'def mark(n, a, b):\n    if n >= a:\n        return "Grade A"\n    if n >= b:\n        return "Grade B"\n    return "Try again"';
  const files = python('`mark` grades.', solution, 'mark(85, 80, 70) == "Grade A"', 'mark(80, 80, 60) == "Grade A"');
  expect(new Set(witnesses(await mutate(files)).map(({ expected }) => expected))).toEqual(
    new Set(['"Grade A"', '"Grade B"']),
  );
});

const SUM =
  '#include <stdio.h>\nint main(void) {\n  int n, x, sum = 0;\n  scanf("%d", &n);\n  for (int i = 0; i < n; i++) {\n    scanf("%d", &x);\n    if (x > 5) sum += x;\n  }\n  printf("%d\\n", sum);\n}\n';
const SUMS = [
  ['3\n1 7 9', 16],
  ['2\n8 2', 8],
  ['1\n6', 6],
];

test('an input on stdin keeps its count, and obeys the input validators', async (context) => {
  await needs(context, 'cc');
  expect(witnesses(await mutate(io('c', 'main.c', SUM, SUMS))).map(({ input }) => JSON.parse(input))).toContain('1\n5');
  const validator = 'import sys\nsys.exit(43 if "5" in sys.stdin.read().split()[1:] else 42)\n';
  const validated = { ...io('c', 'main.c', SUM, SUMS), 'tests/input_validators/validate.py': validator };
  const found = witnesses(await judgeBy('kills-mutants', validated, { parameters: { platform_features: true } }));
  expect(found.map(({ input }) => JSON.parse(input)).join()).not.toMatch(/\s5\b/);
});
