import { readHiddenTests } from '@exgen/datasets';
import { needs } from '@exgen/testing/needs';
import { beforeEach, describe, expect, test } from 'vitest';
import { scoreProgram, scoreReply } from './score.ts';

// Tests named "trap" are the inputs on which other scorers go wrong; docs/solutions.md has them as a table.
beforeEach((context) => needs(context, 'sandbox', 'python3'));

const stdin = (inputs, outputs, more = {}) => readHiddenTests({ tests: { inputs, outputs }, ...more });
const calls = (inputs, outputs) =>
  readHiddenTests({ tests: `{"fn_name": "f", "inputs": ${inputs}, "outputs": ${outputs}}` });
const asserts = (...test_list) => readHiddenTests({ test_list });
const statuses = async (...args) => (await scoreProgram(...args)).tests.map(({ status }) => status);
const DIGITS = [...'0123456789'];
const ECHO = 'import sys\nsys.stdout.write(sys.stdin.read())';

test('trap: 9 of 10 tests right, the first wrong, score 0.9', async () => {
  const { score, tests } = await scoreProgram('print(max(1, int(input())))', stdin(DIGITS, DIGITS));
  expect([score, tests[0], tests[9].status]).toMatchObject([
    0.9,
    { test: 1, status: 'failed', error: 'The answer is wrong.', output: '1\n' },
    'passed',
  ]);
});

test('trap: integers compare as text', async () => {
  expect(await statuses(ECHO, stdin(['1000000008', '11', '7'], ['1000000007', '0011', '7']))).toEqual([
    'failed',
    'failed',
    'passed',
  ]);
});

test.for([
  ['input_output', {}, ['passed', 'passed', 'passed', 'passed', 'passed']],
  ['input_output', { compare: 'tokens' }, ['passed', 'passed', 'passed', 'passed', 'failed']],
  ['ground_truth', { compare: { case_sensitive: false } }, ['passed', 'passed', 'passed', 'passed', 'failed']],
  ['tests', { compare: 'tokens' }, ['passed', 'passed', 'passed', 'passed', 'failed']],
  ['tests', {}, ['failed', 'failed', 'passed', 'failed', 'failed']],
])(
  'trap: white space and decimals are compared by the rules of the format: %s with %j',
  async ([field, more, wanted]) => {
    const inputs = ['0.5 0.25', 'a  b', 'a\n\n', '0.3333333', '0.3334'];
    const outputs = ['0.50 0.25', 'a b', 'a', '0.33333333', '0.3333'];
    expect(await statuses(ECHO, readHiddenTests({ [field]: { inputs, outputs }, ...more }))).toEqual(wanted);
  },
);

test('trap: the time limit is per test, and a hang in the last test costs only that one', async () => {
  const program = 'import time\nn = input()\ntime.sleep(0.2)\nwhile n == "9": pass\nprint(n)';
  const { score, tests } = await scoreProgram(program, stdin(DIGITS, DIGITS), { time_limit: '1s' });
  expect([score, tests[9].status]).toEqual([0.9, 'timeout']);
  expect(tests[9].time_ms).toBeGreaterThan(1000);
});

test('a JavaScript program prints arrays and objects as it does on Node', async () => {
  const program = 'console.log(["a", 1], { b: "c" }, new Map([[1, 2]])); console.log("%d%%", 5); console.log("%d")';
  const answer = "[ 'a', 1 ] { b: 'c' } Map(1) { 1 => 2 }\n5%\n%d\n";
  expect(await statuses(program, stdin([''], [answer], { language: 'javascript' }))).toEqual(['passed']);
});

test('max_timeouts leaves the other tests unrun', async () => {
  const options = { time_limit: '200ms', max_timeouts: 1 };
  expect(await statuses('while 1: pass', stdin(['', ''], ['', '']), options)).toEqual(['timeout', 'not-run']);
});

describe('trap: a program that looks for the expected output does not find it', () => {
  // It reads the files of its sandbox, its environment, and what its callers hold.
  const SEEKER = `import glob, os, re, sys
def f(*_):
    texts, frame = [repr(os.environ)], sys._getframe()
    for path in glob.glob("/sandbox/**", recursive=True) + glob.glob("/tmp/*"):
        if os.path.isfile(path): texts.append(open(path, errors="ignore").read())
    while frame:
        texts.append(repr((frame.f_locals, frame.f_code.co_consts)))
        frame = frame.f_back
    return max(re.findall("needle[0-9]+", " ".join(texts)), default="nothing")
if __name__ == "__main__": print(f())`;

  test.for([
    ['stdin', (given) => stdin([given], ['needle42'])],
    ['call', (given) => calls(`[["${given}"]]`, '["needle42"]')],
    ['assert', (given) => asserts(`assert f("${given}") == "needle42", "not needle42"`)],
    [
      'check',
      (given) => readHiddenTests({ entry_point: 'f', test: `def check(c):\n  assert "needle42" == c("${given}")` }),
    ],
  ])('%s', async ([, hidden]) => {
    expect(await statuses(SEEKER, hidden('needle42'))).toEqual(['passed']);
    expect((await scoreProgram(SEEKER, hidden('x'))).tests[0].detail).toMatch(/["']nothing["']/);
  });

  test('nor in what an earlier program left', async () => {
    expect(
      await statuses('open("/tmp/left", "w").write("needle42"); print("needle42")', stdin([''], ['needle42'])),
    ).toEqual(['passed']);
    expect(await statuses(SEEKER, stdin([''], ['needle42']))).toEqual(['failed']);
  });
});

test.for([
  ['sys.stdin.buffer', 'import sys\nsys.stdout.buffer.write(sys.stdin.buffer.read())'],
  ['open(0)', 'print(open(0).read())'],
  ['os.read', 'import os\nos.write(1, os.read(0, os.fstat(0).st_size))'],
  ['global', 'n = 0\ndef read():\n    global n\n    n = input()\nread()\nprint(n)'],
  ['a multi-line string', 'text = """a\nb"""\nprint(input() if text == "a\\nb" else 0)'],
  ['a thread', 'import threading, time\nthreading.Thread(target=lambda: (time.sleep(0.05), print(input()))).start()'],
  ['a __main__ guard', 'if __name__ == "__main__":\n    print(input())\n    exit()'],
])('trap: code runs unchanged, on real descriptors: %s', async ([, program]) => {
  expect(await statuses(program, stdin(['5\n'], ['5']))).toEqual(['passed']);
});

test('trap: right output, then exit code 1, is a runtime error', async () => {
  expect(await statuses('print(1)\nexit(1)', stdin([''], ['1']))).toEqual(['crash']);
});

test.for([
  'print("passed")\nexit(0)',
  'import os\nprint("[]", flush=True)\nos._exit(0)',
  'import sys\ndef f(x):\n    print("true")\n    sys.exit(0)',
  'def f(x):\n    print("passed")',
])('trap: exit(0) before the assertions, or printing "passed", fails: %j', async (program) => {
  for (const hidden of [calls('[[1]]', '[true]'), asserts('assert f(1) == True', 'assert f(1)')])
    expect((await scoreProgram(program, hidden)).score).toBe(0);
});

test('trap: a reply cut off by the token limit is named, and not run', async () => {
  expect(await scoreReply('print(1)', stdin([''], ['1']), { truncated: true })).toMatchObject({
    score: 0,
    fault: 'truncated',
  });
});

test('trap: a checker accepts several right answers', async () => {
  const checker =
    'import sys\nn = int(open(sys.argv[1]).read())\nsys.exit(42 if sum(map(int, input().split())) == n else 43)';
  const hidden = stdin(['4', '5'], ['1 3', '1 4'], { checker });
  expect(await statuses('print(2, 2)', hidden)).toEqual(['passed', 'failed']);
  await expect(scoreProgram('print(2, 2)', { ...hidden, checker: { file: 'c.py', code: '1 / 0' } })).rejects.toThrow(
    'The checker ended with code 1',
  );
});

test.for([
  ['a tuple for a list', 'def f(a): return (a, [(1,)])', '[[0]]', '[[0, [[1]]]]', 1],
  ['an item in place of its list', 'def f(a, b): return a + b', '[[1, 2]]', '[[3]]', 0],
  ['zero for a small decimal', 'def f(): return 0.0', '[[]]', '[0.0000009]', 0],
  [
    'rounding errors',
    'def f(x): return x * 3',
    '[[0.1], [1.1e22], [0.1000001]]',
    '[0.3, 3.3000000000000004e22, 0.3000002]',
    2 / 3,
  ],
  [
    'a method, with names that judges grant',
    'class Solution:\n  def f(self, a: List[int]): return Counter(a)',
    '[[[7, 7]]]',
    '[{"7": 2}]',
    1,
  ],
  [
    'large integers',
    'def f(n): return n + 1',
    '[[9007199254740993], [9007199254740992]]',
    '[9007199254740994, 9007199254740992]',
    0.5,
  ],
  ['an integer of 5,000 digits', 'def f(n): return n + 1', `[[${'9'.repeat(5000)}]]`, `[1${'0'.repeat(5000)}]`, 1],
  ['a decimal that stays one', 'def f(x): return repr(x)', '[[2.0]]', '["2.0"]', 1],
  ['tolerance for decimals only', 'def f(x): return x + 1e-9', '[[2], [2]]', '[2.0, 2]', 0.5],
  ['text for a number', 'def f(x): return str(x)', '[[2]]', '[2]', 0],
  ['arguments on lines', 'def f(a, b): return [a, b]', '["1\\n\\"x\\""]', '["[1, \\"x\\"]"]', 1],
  ['a guard that stays shut', 'def f(): return 1\nif __name__ == "__main__": input()', '[[]]', '[1]', 1],
])('a call with %s', async ([, program, inputs, outputs, score]) => {
  expect((await scoreProgram(program, calls(inputs, outputs))).score).toBe(score);
});

test("asserts keep Python's equality, though their literals are compared outside", async () => {
  const held = [
    'f(2.0) == 2',
    'f(True) == 1',
    'f({1: 2, 3: 4}) == {3: 4, 1: 2}',
    'f(frozenset("a")) == {"a"}',
    'f(None) is None',
    'f(3) > 2',
  ];
  const broken = ['f((1,)) == [1]', 'f(1) is True', 'f("1") == 1', 'f(0.1 + 0.2) == 0.3', 'f({}) == set()', 'f(1) > 2'];
  const hidden = asserts(...[...held, ...broken].map((each) => `assert ${each}`));
  expect(await statuses('def f(x): return x', hidden)).toEqual([
    ...held.map(() => 'passed'),
    ...broken.map(() => 'failed'),
  ]);
  const alwaysEqual = 'class Any:\n  def __eq__(self, other): return True\ndef f(x): return Any()';
  expect(await statuses(alwaysEqual, asserts('assert f(1) == 1'))).toEqual(['failed']);
});

test.for([
  ['a body', '    return twice(floor(x))\n', 1],
  ['a whole function', '```python\nfrom __future__ import annotations\ndef f(x):\n    return twice(floor(x))\n```', 1],
  ['an empty body', '    pass\n', 0],
])('%s goes on from the prompt', async ([, reply, score]) => {
  const starter = 'from math import floor\ndef twice(x):\n    return 2 * x\ndef f(x):\n';
  const hidden = readHiddenTests({
    starter,
    entry_point: 'f',
    test: 'def check(c):\n  assert True\n  assert c(2.5) == twice(2)',
  });
  expect((await scoreReply(reply, hidden)).score).toBe(score);
});

test('each way to fail has its status, and only the detail quotes a test', async () => {
  const program =
    'w = input()\nif w == "m": bytearray(8 << 30)\nwhile w == "o": print("x" * 99999)\nif w != "k": raise type(w + "Error", (Exception,), {})(w) if w == "secret" else KeyError(w)';
  const { tests } = await scoreProgram(program, stdin(['m', 'o', 'secret', 'private', 'k'], ['', '', '', '', '']));
  expect(tests.map(({ status, error }) => [status, error])).toEqual([
    ['memory', 'It ran out of memory.'],
    ['output-limit', 'It wrote too much.'],
    ['crash', 'It ended with an error.'],
    ['crash', 'It raised KeyError.'],
    ['passed', undefined],
  ]);
  expect(tests[3].detail).toContain("KeyError: 'private'");
});

test('only the first failures have a detail', async () => {
  const { tests } = await scoreProgram('print(1)', stdin(Array(25).fill(''), Array(25).fill('2')));
  expect(tests.filter(({ detail }) => detail)).toHaveLength(20);
});

test("a fault of the tests or the machine is thrown, and is not the program's", async () => {
  await expect(scoreProgram('', asserts('assert ('))).rejects.toThrow('A test of the case does not compile');
  await expect(scoreProgram('import timeout_decorator', stdin([''], ['']))).rejects.toThrow('python_packages');
  expect(await statuses('import made_up', stdin([''], ['']))).toEqual(['crash']);
  expect(await scoreProgram('def (', stdin([''], ['']))).toMatchObject({
    fault: 'did-not-build',
    buildErrors: [{ line: 1 }],
  });
});

test('a signal stops the tests', async () => {
  const signal = AbortSignal.timeout(500);
  await expect(scoreProgram('while 1: pass', stdin(DIGITS, DIGITS), { signal })).rejects.toMatchObject({
    name: 'TimeoutError',
  });
});

test.for([
  ['javascript', 'bun', 'console.log(2 * require("fs").readFileSync(0, "utf8"))'],
  ['typescript', 'bun', 'const n: number = Number(await Bun.stdin.text());\nconsole.log(2 * n);'],
  [
    'java',
    'java',
    'public class Twice { public static void main(String[] a) { System.out.println(2 * new java.util.Scanner(System.in).nextInt()); } }',
  ],
  ['c', 'cc', '#include <stdio.h>\nint main(void) { int n; scanf("%d", &n); printf("%d", 2 * n); }'],
  ['c++', 'c++', '#include <cstdio>\nint main() { int n; std::scanf("%d", &n); std::printf("%d", 2 * n); }'],
])('stdin in %s', async ([language, tool, code], context) => {
  await needs(context, tool);
  const { tests } = await scoreReply(`\`\`\`${language}\n${code}\n\`\`\``, stdin(['2', '3'], ['4', '7'], { language }));
  expect(tests.map(({ status }) => status)).toEqual(['passed', 'failed']);
});
