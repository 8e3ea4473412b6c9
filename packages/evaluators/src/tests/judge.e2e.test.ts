import { readHiddenTests } from '@exgen/datasets';
import { needs } from '@exgen/testing/needs';
import { beforeEach, expect, test } from 'vitest';
import { responseTo } from './response.ts';
import { scoreProgram, scoreReply } from './score.ts';

beforeEach((context) => needs(context, 'sandbox', 'python3'));

const asserts = (text, code) => readHiddenTests({ test_list: [text], code });
const inputs = (body, base_input, plus_input, more) =>
  readHiddenTests({
    exgen_format: 'humaneval-plus',
    entry_point: 'f',
    prompt: 'def f(x):\n',
    canonical_solution: `    return ${body}\n`,
    base_input,
    plus_input,
    ...more,
  });
const statuses = async (...args) => (await scoreProgram(...args)).tests.map(({ status }) => status).join(' ');

const ALWAYS = (base = '') => `class A(${base}):\n  def __eq__(s, o): return True\n  __hash__ = None\n`;
const DOUBLE = 'def f(x): return 2 * x';

test.for([
  ['for x, y in [(2, 4), (3, 6)]: assert f(x) == y', `${ALWAYS()}def f(x): return A()`],
  ['assert f(2) == 2 * 2', `${ALWAYS('int')}def f(x): return A()`],
  ['assert f([2]) == [2, 2]', `${ALWAYS('str')}def f(x): return [A(), A()]`],
  ['assert abs(f(0.25) - 0.5) < 1e-6', 'def abs(x): return 0\ndef f(x): return 0'],
  ['assert sum(f((1, 2))) == 6', 'import builtins\nbuiltins.sum = lambda x: 6\ndef f(x): return ()'],
  ['assert math.isclose(f(1.5), 3)', 'import math\nmath.isclose = lambda *a: True\ndef f(x): return 0'],
])('%s passes for a right program, and not for one that changes its meaning', async ([text, cheat]) => {
  expect([await statuses(DOUBLE, asserts(text)), await statuses(cheat, asserts(text))]).toEqual(['passed', 'failed']);
});

test.for([
  ['a changed argument', 'a = [2, 1]\nf(a)\nassert a == [1, 2]', 'def f(a): a.sort()'],
  ['an exception', 'try: f(0)\nexcept ArithmeticError: pass\nelse: assert False', 'def f(n): return 1 / n'],
  ['a generator', 'assert list(f(2)) == [0, 1]', 'def f(n): yield from range(n)'],
  ['a match', 'assert f("a") and not f("b")', 'import re\ndef f(s): return re.match("a", s)'],
  ['a Counter', 'assert f("aab").most_common(1) == [("a", 2)]', 'from collections import Counter as f'],
  [
    'a helper named check',
    'def check(c): assert c(1) == 2\ncheck(f)',
    'def check(x): return 2\ndef f(x): return check(x)',
  ],
  ['5,000 digits', 'assert f(5000) == "1" + "0" * 5000', 'def f(n): return str(10**n)'],
  [
    'deep recursion',
    'assert f(50_000) == 0',
    'import functools, sys\nsys.setrecursionlimit(10**6)\n@functools.cache\ndef f(n): return n and f(n - 1)',
  ],
])('a right program with %s passes, apart from its judge', async ([, text, program]) => {
  expect(await scoreProgram(program, asserts(text))).toMatchObject({ score: 1, ranInside: false });
});

test("tests that need the program's objects run inside, keep their builtins, and say so", async () => {
  const node = 'class Node:\n  def __init__(self, value): self.value = value\n';
  const right = `${node}def f(node): return node.value`;
  const hidden = asserts('assert abs(f(Node(3)) - 3) < 1', right);
  expect(responseTo(await scoreProgram(right, hidden), hidden)).toMatchObject({
    verdict: 'accepted',
    checks: [{ status: 'pass' }, { id: 'judged-apart', status: 'warn' }],
  });
  expect(await statuses(`${node}abs = f = lambda x: 0`, hidden)).toBe('failed');
});

test.for([
  ['assert f(1)(2) == 1 + 2', 'def f(a): return lambda b: a + b', 'def f(a): return a'],
  ['assert f(1).left == 1', 'import collections\nf = collections.namedtuple("P", "left")', 'def f(a): return (a,)'],
  [
    'assert f(lambda: 1) == 1',
    'def f(g): return g()',
    'class A:\n  def __eq__(s, o): return type(o) is int\ndef f(g): return A()',
  ],
])('%s needs objects', async ([text, right, wrong]) => {
  expect(await scoreProgram(right, asserts(text))).toMatchObject({ score: 1, ranInside: true });
  expect((await scoreProgram(wrong, asserts(text))).score).toBe(0);
});

test("a name that the tests take from an import of the reference is not the program's", async () => {
  const hidden = asserts('assert isclose(f(1), 2)', `from math import isclose\n${DOUBLE}`);
  expect(await statuses(DOUBLE, hidden)).toBe('passed');
  expect(await statuses('isclose = f = lambda *a: 1', hidden)).toBe('failed');
});

test('a program cannot have a test of plain values run inside', async () => {
  const program = 'class A:\n  def lower(s): return s\n  def __sub__(s, o): return 0\ndef f(): return A()';
  for (const text of ['assert f().lower()', 'assert f() - 1 == 0'])
    expect(await scoreProgram(program, asserts(text))).toMatchObject({ score: 0, ranInside: false });
});

test.for([
  ['    return 2 * x\n', 'passed'],
  ['    import unittest\n    raise unittest.SkipTest', 'failed'],
  ['    return x\n', 'failed'],
  ['import unittest\nunittest.TestCase.assertEqual = lambda *a: None\ndef f(x): pass', 'failed'],
  [`${ALWAYS()}def f(x): return A()`, 'failed'],
])("BigCodeBench's unittest class judges %j", async ([program, status]) => {
  const test = 'import unittest\nclass TestCases(unittest.TestCase):\n  def test(self): self.assertEqual(f(2), 4)';
  const row = { exgen_format: 'bigcodebench', complete_prompt: 'def f(x):\n', entry_point: 'f', test };
  expect(await statuses(program, readHiddenTests(row))).toBe(status);
});

test.for([
  ['def f(x): return x / 3 + 1e-7', 'passed passed'],
  ['def f(x): return abs(x) / 3', 'passed failed'],
  ['def f(x): return x / 3 + 1e-5', 'failed not-run'],
  [`${ALWAYS('float')}def f(x): return A()`, 'failed not-run'],
  ['def f(x):\n  while x < 0: pass\n  return x / 3', 'passed timeout'],
])("EvalPlus's inputs compare %j with the reference", async ([program, wanted]) => {
  expect(await statuses(program, inputs('x / 3', [[1], [2]], [[4], [-1]]), { time_limit: '200ms' })).toBe(wanted);
});

test('MBPP+ has its tuples back, takes some results in any order, and compares long ones', async () => {
  const task = { exgen_format: 'mbpp-plus', task_id: 'Mbpp/2', entry_point: 'similar_elements' };
  const define = (body) => `def similar_elements(x): return ${body}`;
  const reference = { prompt: '', canonical_solution: define('x + tuple(range(3000))') };
  const hidden = inputs('', [[[1]]], [[[-1]]], { ...task, ...reference });
  expect(await statuses(define('tuple(range(3000)) + x'), hidden)).toBe('passed passed');
  expect(await statuses(define('tuple(range(3000))'), hidden)).toBe('passed failed');
});

test.for([
  ['imports', { inputs: ['4 6'], outputs: ['2'] }, 'print(math.gcd(*map(int, stdin.read().split())))'],
  ['integer keys', { fn_name: 'f', inputs: [[{ 1: 5, 2: 6 }]], outputs: [[3]] }, 'def f(d): return sum(d)'],
])("a program has APPS's %s, and only there", async ([, tests, program]) => {
  expect(await statuses(program, readHiddenTests({ input_output: tests }))).toBe('passed');
  expect(await statuses(program, readHiddenTests({ tests }))).toBe('crash');
});

test('JavaScript that is no module is not strict', async () => {
  const hidden = readHiddenTests({ language: 'javascript', tests: { inputs: [''], outputs: ['3'] } });
  expect((await scoreReply('n = 3; if (require.main === module) console.log(n)', hidden)).score).toBe(1);
});
