import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { exgen } from '@exgen/testing/cli';
import { read, scratch, within, write } from '@exgen/testing/files';
import { needs, needsDependencies } from '@exgen/testing/needs';
import { AUTOGRADER, FARE, FARE_CELLS, notebook, PRAIRIE, question, quiz, testCell } from '@exgen/testing/platforms';
import { beforeEach, expect, test } from 'vitest';

beforeEach((context) => needs(context, 'sandbox', 'pytest'));

const FIXTURES = join(import.meta.dirname, 'fixtures/platforms');
const BASICS = '--only complete,solution-passes,starter-fails,no-leak,consistent';
const json = async (folder, args) => JSON.parse((await exgen(folder, `${args} --json`)).stdout).exercises;
const findingsOf = ({ checks }) => checks.flatMap(({ findings }) => findings ?? []);
const lineOf = (text, part) => text.slice(0, text.indexOf(part)).split('\n').length;

test("Gradescope's test of the submitted files, and PrairieLearn's own modules, are not held against a solution", async (context) => {
  await needsDependencies(context, join(FIXTURES, 'submitted-files'));
  expect(await json(FIXTURES, `check platform-module submitted-files ${BASICS}`)).toMatchObject([
    { verdict: 'accepted', format: 'PrairieLearn' },
    { verdict: 'accepted', metrics: { tests: 3 } },
  ]);
});

test('a Gradescope autograder runs by its own script, and new tests leave its points as they are', async (context) => {
  await needsDependencies(context, join(FIXTURES, 'submitted-files'));
  const folder = scratch({ ...within('fares', AUTOGRADER), 'fares/incorrect/fares.py': FARE.replace('<', '<=') });
  const check = async () => (await json(folder, `check fares ${BASICS},known-programs`))[0];
  const before = await check();
  expect(before.metrics).toMatchObject({ points: 4.5, starter_points: 1.5 });
  expect(findingsOf(before)).toEqual([
    { file: 'incorrect', message: 'It is labelled rejected, and passes every test.' },
  ]);
  await exgen(folder, 'strengthen fares --write');
  expect(read(folder, 'fares/tests/test_strengthened.py')).toContain(
    '    @weight(0)\n    def test_fare_with_18_gives_8(self):',
  );
  expect(await check()).toMatchObject({ verdict: 'accepted', metrics: { points: 4.5, starter_points: 1.5 } });
});

test('an autograder is blamed for a wrong result, and not for what this machine lacks', async () => {
  const script = (lines) => ({
    run_autograder: `#!/bin/bash\ncd /autograder/source\ncp ../submission/one.py .\n${lines}\n`,
    'solution/one.py': 'print(2)\n',
  });
  const grade = `echo "{\\"tests\\": [{\\"name\\": \\"Prints one\\", \\"max_score\\": 1, \\"score\\": $(python3 one.py | grep -cx 1)}]}" > ../results/results.json`;
  const folder = scratch({
    ...within('a', script(grade)),
    ...within('b', script(`no-such-linter one.py\n${grade}`)),
    ...within('c', script('true')),
    ...within('d', { ...script(grade), 'setup.sh': 'make reference\n' }),
  });
  expect(await json(folder, 'check . --only solution-passes')).toMatchObject([
    { verdict: 'rejected', checks: [{ findings: [{ message: 'Prints one failed: It scores 0 of 1.' }] }] },
    { verdict: 'error', message: expect.stringContaining('runs no-such-linter, which is not installed') },
    { verdict: 'error', message: expect.stringContaining('wrote no results.json') },
    { refused: true, message: expect.stringContaining('"make reference" of setup.sh') },
  ]);
});

test('a notebook gets hidden tests in a cell that it has, and no other byte changes', async () => {
  const original = notebook(FARE_CELLS).replaceAll('\n', '\r\n');
  const folder = scratch({ 'fares.ipynb': original });
  const check = async () => (await json(folder, 'check fares.ipynb --skip deterministic'))[0];
  const before = await check();
  expect(before.metrics).toMatchObject({ points: 2.5, starter_points: 0.5 });
  expect(findingsOf(before)).toContainEqual(
    expect.objectContaining({
      file: 'fares.ipynb',
      line: lineOf(original, 'if age < 18'),
      message: expect.stringMatching(`^Cell 3: .* on line ${lineOf(original, 'if age < 18')} `),
      witness: expect.objectContaining({ input: 'fare(18)' }),
    }),
  );
  await exgen(folder, 'strengthen fares.ipynb --write');
  const text = read(folder, 'fares.ipynb');
  const end = original.indexOf('### END HIDDEN TESTS') + '### END HIDDEN TESTS'.length;
  expect([text.slice(0, end), text.slice(end - original.length)]).toEqual([
    original.slice(0, end),
    original.slice(end),
  ]);
  expect(JSON.parse(text).cells[4].source).toContain('assert fare(18) == 8\n');
  expect(await check()).toMatchObject({ verdict: 'accepted', metrics: { holes: 0, points: 2.5 } });
  expect(await json(folder, 'strengthen . --write')).toMatchObject([{ status: 'unchanged' }]);
});

test('cells run from top to bottom, and are graded by their errors, their stderr and their last value', async () => {
  const cells = [
    ['n = 1', { solution: true }],
    testCell('first', 'assert n == 1\nn += 1'),
    ['n *= 10\n1 / 0\nlater = 0'],
    testCell('second', 'import warnings\nwarnings.warn("old")\nassert n == 20\n2', 2),
    testCell('partial', '0.5'),
    testCell('loud', 'import sys\nprint("no", file=sys.stderr)'),
    testCell('late', 'assert later == 0'),
  ];
  const [checked] = await json(scratch({ 'a.ipynb': notebook(cells) }), 'check . --only solution-passes');
  expect(findingsOf(checked).map(({ message }) => message)).toEqual([
    'Cell 5: partial failed: Its last value gives 0.5 of 1 points.',
    'Cell 6: loud failed: It writes to stderr, for which nbgrader gives no points: no',
    expect.stringMatching(/^Cell 3: late failed: NameError.*ZeroDivisionError/),
  ]);
});

test("CodeRunner's cases share a process unless they have input, and findings name their lines", async (context) => {
  await needs(context, 'cc', 'java');
  const counter = 'class Counter { static int made; Counter() { made++; } }';
  const xml = quiz(
    question('Shared', { answer: 'n = 0', answerpreload: 'n = 1', allornothing: '0' }, [
      ['n = 5', ''],
      ['print(n)', '5'],
    ]),
    question('Echo', { coderunnertype: 'python3_w_input', answer: 'print(input("? ") * 2)' }, [
      ['', '? a\naa', 'a'],
      ['', '? b\nbb', 'b'],
    ]),
    question(
      'C',
      {
        coderunnertype: 'c_function',
        answer: 'int one(void) { return abs(-1); }',
        answerpreload: 'int one(void) { return 0; }',
      },
      [
        ['printf("%d", one())', '1'],
        ['one()', ''],
      ],
    ),
    question(
      'Java',
      { coderunnertype: 'java_class', answer: `public ${counter}` },
      Array(2).fill(['new Counter();\nSystem.out.println(Counter.made)', '1']),
    ),
    question('Node', { coderunnertype: 'nodejs', answer: 'const one = () => 1;' }, [['console.log([one()])', '[ 1 ]']]),
    question('Wrong', { answer: FARE }, [
      ['print(fare(5))', '4'],
      ['print(fare(40))', '8.00'],
    ]),
  );
  const checked = await json(scratch({ 'quiz.xml': xml }), 'check quiz.xml --only solution-passes,starter-fails');
  expect(checked.map(({ checks }) => checks[0].status)).toEqual(['pass', 'pass', 'pass', 'pass', 'pass', 'fail']);
  const inC = question('C', { coderunnertype: 'c_function', answer: 'int twice(int n) { return n + n; }' }, [
    ['printf("%d", twice(3))', '6'],
  ]);
  const [mutated] = await json(scratch({ 'quiz.xml': quiz(inC) }), 'check quiz.xml --only kills-mutants');
  expect(mutated.metrics.mutation_score).toBe(1);
  expect([checked[0].metrics, checked[2].metrics]).toMatchObject([
    { starter_points: 4 },
    { points: 4, starter_points: 0 },
  ]);
  expect(checked[5].path).toBe('quiz.xml#Wrong');
  expect(findingsOf(checked[5])).toMatchObject([{ file: 'quiz.xml', line: lineOf(xml, '8.00') }]);
});

test('tests for CodeRunner and PrairieLearn are printed, and close the hole once they are pasted', async () => {
  const xml = quiz(
    question('Fares', { answer: FARE }, [
      ['print(fare(5))', '4'],
      ['print(fare(40))', '8'],
    ]),
  );
  const folder = scratch({ 'quiz.xml': xml, ...within('fares', PRAIRIE) });
  const [cases, methods] = await json(folder, 'strengthen quiz.xml fares --write');
  expect([read(folder, 'quiz.xml'), readdirSync(join(folder, 'fares/tests')).length]).toEqual([xml, 3]);
  expect(cases.paste).toContain(
    '<testcode><text>print(fare(18))</text></testcode>\n  <stdin><text></text></stdin>\n  <expected><text>8</text>',
  );
  expect(methods.paste).toContain(
    '        fare = self.st.fare\n        assert fare(18) == 8\n        Feedback.set_score(1)',
  );
  write(folder, {
    'quiz.xml': xml.replace('</testcases>', `${cases.paste}</testcases>`),
    'fares/tests/test.py': `${PRAIRIE['tests/test.py']}\n${methods.paste}\n`,
  });
  const sound = { verdict: 'accepted', metrics: { holes: 0, mutants_survived: 0 } };
  expect(await json(folder, 'check quiz.xml fares --only kills-mutants')).toMatchObject([sound, sound]);
});

test("a PrairieLearn test fails by its score, and a program sees only the setup's names that are listed", async () => {
  const hidden = {
    'tests/setup_code.py': 'CHILD = 4\n',
    'question.html': PRAIRIE['question.html'].replace('return 4', 'return CHILD'),
  };
  const folder = scratch({ ...within('a', PRAIRIE), ...within('b', { ...PRAIRIE, ...hidden }) });
  expect(await json(folder, `check . ${BASICS}`)).toMatchObject([
    { verdict: 'accepted', metrics: { points: 4, starter_points: 2 } },
    { verdict: 'accepted', metrics: { starter_points: 0 } },
  ]);
});
