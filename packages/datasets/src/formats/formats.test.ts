import { join } from 'node:path';
import { deflateSync } from 'node:zlib';
import { formatProblem, publicCase } from '@exgen/protocol';
import { scratch } from '@exgen/testing/files';
import { expect, test } from 'vitest';
import { loadDataset, readHiddenTests } from '../index.ts';

function load(rows, options = {}) {
  const text = rows.map((row) => (typeof row === 'string' ? row : JSON.stringify(row))).join('\n');
  const [path, problems] = [join(scratch({ 'd.jsonl': text }), 'd.jsonl'), []];
  const dataset = loadDataset({ path, ...options }, problems, { task: 'solution', needsTests: true });
  return { ...dataset, problems: problems.map(formatProblem).join('\n') };
}

const IO = JSON.stringify({ inputs: ['1 2\n'], outputs: ['3\n'] });
const CHECK = 'def check(candidate):\n    assert candidate(1) == 777\n';
const HUMANEVAL = { task_id: 'H/0', prompt: 'def f(x):\n', entry_point: 'f', canonical_solution: ' 777', test: CHECK };
const INPUTS = { base_input: [[1]], plus_input: [[777]], atol: 0, contract: '' };
const MBPP = { task_id: 2, prompt: 'Double.', code: 'def f(x): 777', test_list: ['assert f(1) == 2'] };
const LOOP = 'def check(candidate):\n    for i, (inp, exp) in enumerate(zip(inputs, results)):\n        777\n';
const CASES = JSON.stringify([{ input: '2\n777', output: '779', testtype: 'functional' }]);
const LIVE = {
  question_id: 'a',
  question_content: 'Add.',
  starter_code: 'class Solution:',
  contest_date: '2024-08-01T00:00:00',
  public_test_cases: '[]',
  private_test_cases: CASES,
  metadata: '{"func_name": "add"}',
};
const packed = (...parts) => deflateSync(Buffer.concat(parts.map((part) => Buffer.from(part)))).toString('base64');

test.for([
  ['HumanEval', HUMANEVAL, 'assert', 1],
  ['HumanEval+', { ...HUMANEVAL, ...INPUTS }, 'inputs', 2],
  ['HumanEval+', { ...HUMANEVAL, test: LOOP }, 'assert', 1],
  ['MBPP', { ...MBPP, challenge_test_list: ['assert f(777)'] }, 'assert', 1],
  ['MBPP+', { ...HUMANEVAL, task_id: 'Mbpp/2', test: undefined, ...INPUTS }, 'inputs', 2],
  ['MBPP+', { ...MBPP, test: 'assert f(777)' }, 'assert', 2],
  ['BigCodeBench', { complete_prompt: 'def f():', entry_point: 'f', test: 'class TestCases: 777' }, 'unittest', 1],
  ['APPS', { problem_id: 1, question: 'Add.', input_output: IO, solutions: '["777"]' }, 'stdin', 1],
  ['TACO', { question: 'Add.', input_output: IO, skill_types: '[]' }, 'stdin', 1],
  ['CodeContests', { description: 'Add.', private_tests: { input: ['777', ''], output: ['', ''] } }, 'stdin', 2],
  ['LiveCodeBench', LIVE, 'call', 1],
  ['eval-protocol', { user_query: 'Add.', ground_truth_for_eval: IO }, 'stdin', 1],
])('%s is recognised, and a system sees no hidden test or solution (%#)', ([name, row, style, tests]) => {
  const { info, cases } = load([row]);
  const hidden = readHiddenTests(cases[0]);
  expect([info.benchmark.name, hidden.style, hidden.tests.length]).toEqual([name, style, tests]);
  expect(JSON.stringify(publicCase(cases[0], 'solution'))).not.toContain('777');
});

test('a case in another language does not get the usual prompt', () => {
  const row = { question: 'Add.', input_output: IO };
  expect(load([row, { ...row, language: 'java' }]).cases.map((each) => 'usual_prompt' in each)).toEqual([true, false]);
});

test('the inputs of a release stay as they were written', () => {
  const row = JSON.stringify({ ...HUMANEVAL, ...INPUTS }).replace(
    '[[777]]',
    '[[2.0, NaN, -Infinity, 9007199254740993]]',
  );
  expect(readHiddenTests(load([row]).cases[0]).tests[1]).toBe('[[2.0, NaN, -Infinity, 9007199254740993]]');
});

test.for([
  ['no format', [{ problem: 'Add.', checks: [1] }], 'fits no format'],
  ['tests that would go unused', [{ ...HUMANEVAL, hidden_tests: ['assert f(2)'] }], '"hidden_tests" would go unused'],
  ['a test without check', [{ ...HUMANEVAL, test: 'assert f(1)' }], 'does not define check'],
  ['two benchmarks', [HUMANEVAL, LIVE], 'd.jsonl:2: This row has the form of LiveCodeBench'],
  ['only rows without tests', [{ question: 'Add.', input_output: '' }], 'None of its rows has tests'],
  [
    'a pickle that calls something',
    [{ ...LIVE, private_test_cases: packed('cos\ngetpid\n(tR.') }],
    'unpickles nothing',
  ],
])('a file with %s is refused', ([, rows, cause]) => {
  expect(load(rows).problems).toContain(cause);
});

test.for([
  [2, packed([0x80, 2, 88, CASES.length, 0, 0, 0], CASES, [0x71, 0, 46])],
  [4, packed([0x80, 4, 0x95, CASES.length + 4, 0, 0, 0, 0, 0, 0, 0, 140, CASES.length], CASES, [0x94, 46])],
])("LiveCodeBench's tests are read from a pickle of protocol %i", ([, private_test_cases]) => {
  expect(readHiddenTests(load([{ ...LIVE, private_test_cases }]).cases[0])).toMatchObject({
    function: 'add',
    tests: [{ args: '[2,777]', accepted: ['779'] }],
  });
});

test('rows without tests, excluded ones and those outside the dates are left out and counted', () => {
  const dates = ['07-31T23:00:00', '08-01T00:00:00', '08-09', '08-10', '09-01T00:00:00', '09-01T19:30:00'];
  const rows = dates.map((date, at) => ({ ...LIVE, question_id: `${at}`, contest_date: `2024-${date}` }));
  rows[2].private_test_cases = '';
  const { cases, info } = load(rows, { start_date: '2024-08-01', end_date: '2024-09-01', exclude: [3] });
  expect(cases.map(({ id }) => id)).toEqual(['1', '4']);
  expect(info.benchmark).toMatchObject({ without_tests: ['2'], excluded: ['3'], dates: { outside: 2 } });
  expect(load([HUMANEVAL], { start_date: '2024-08-01' }).problems).toContain('have no date');
  expect(load([HUMANEVAL], { exclude: ['H/1'] }).problems).toContain('It has no case H/1');
});

test.for([
  ['1000000008', '1000000007', false, false, false],
  ['11', '0011', false, false, false],
  ['2.0', '2', true, true, true],
  ['333333.33', '333333.3333333333', true, false, false],
  ['0.3333333', '0.33333333', true, true, false],
  ['a  b\n\n', 'a b', true, true, false],
  ['a\nb', 'a b', false, true, false],
  ['2 1', '1 2', false, false, false],
  ['yes', 'YES', false, true, false],
])('%j for %j is right in APPS: %s, in CodeContests: %s, in LiveCodeBench: %s', ([output, answer, ...wanted]) => {
  const rows = [
    { exgen_format: 'apps', input_output: IO },
    { exgen_format: 'codecontests', public_tests: [{ input: '', output: '' }] },
    { exgen_format: 'livecodebench', public_test_cases: [{ input: '', output: '' }] },
  ];
  expect(rows.map((row) => readHiddenTests(row).isRightOutput(output, answer))).toEqual(wanted);
});
