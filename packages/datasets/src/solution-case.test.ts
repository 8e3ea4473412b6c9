import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { formatProblem, publicCase } from '@exgen/protocol';
import { scratch } from '@exgen/testing/files';
import { expect, test } from 'vitest';
import { loadDataset, readHiddenTests } from './index.ts';

const lines = (...rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join('');
const IO = { inputs: ['1 2\n'], outputs: ['3\n'] };

function load(files, options = {}, needsTests = true) {
  const [folder, problems] = [scratch(files), []];
  const path = join(folder, Object.keys(files)[0]);
  const dataset = loadDataset({ path, ...options }, problems, { task: 'solution', needsTests });
  return { ...dataset, problems: problems.map((problem) => formatProblem(problem).replace(`${folder}/`, '')) };
}

test.for([
  [
    'eval-protocol',
    { user_query: 'Add.', system_prompt: 'Be brief.', ground_truth_for_eval: IO },
    { id: 'row-1', brief: 'Add.', system_prompt: 'Be brief.' },
    { style: 'stdin', tests: [{ input: '1 2\n', output: '3\n' }] },
  ],
  [
    'eval-protocol with messages',
    {
      id: 'm',
      messages: [
        { role: 'user', content: 'Add.' },
        { role: 'assistant', content: 'x' },
      ],
      ground_truth: '{"inputs": [["1", "2"]], "outputs": [[3]], "fn_name": null}',
    },
    { id: 'm', brief: 'Add.' },
    { style: 'stdin', tests: [{ input: '1\n2\n', output: '3\n' }] },
  ],
  [
    'APPS',
    {
      problem_id: 0,
      question: 'Add.',
      starter_code: 'def add(a, b):',
      solutions: '["x"]',
      input_output: '{"fn_name": "add", "inputs": [[1, "]"]], "outputs": [[NaN]]}',
    },
    {
      id: '0',
      brief: 'Add.',
      starter: 'def add(a, b):',
      language: 'python',
      usual_prompt: '\nQUESTION:\nAdd.\ndef add(a, b):\nUse Call-Based format\nANSWER:\n',
    },
    { style: 'call', function: 'add', tests: [{ args: '[1, "]"]', accepted: ['[NaN]', 'NaN'] }] },
  ],
  [
    'HumanEval',
    {
      task_id: 'H/0',
      prompt: 'def f():\n',
      entry_point: 'f',
      canonical_solution: '  return 1',
      test: 'def check(c): pass',
    },
    {
      id: 'H/0',
      brief: 'def f():\n',
      starter: 'def f():\n',
      language: 'python',
      usual_prompt: expect.stringMatching(/^Please provide .*:\n```python\ndef f\(\):\n```$/),
    },
    { style: 'assert', prompt: 'def f():\n', tests: ['def check(c): pass\n\ncheck(f)\n'] },
  ],
  [
    'MBPP',
    {
      task_id: 11,
      text: 'Add.',
      code: 'def aid(): pass\r\ndef add(a, b=(1, 2)): return a + b',
      test_list: ['assert add(n, 2) == 3'],
      test_setup_code: 'n = 1',
    },
    {
      id: '11',
      brief: 'Add. Your code should pass these tests:\n\nassert add(n, 2) == 3\n',
      starter: 'def add(a, b=(1, 2)):\n',
      language: 'python',
      usual_prompt: expect.stringMatching(/^You are an expert .* task: Add. Your code.*== 3\n$/s),
    },
    { style: 'assert', function: 'add', tests: ['n = 1\nassert add(n, 2) == 3\n'] },
  ],
])('a row of %s loads as it is, and a system sees no more than the problem', ([, row, visible, hidden]) => {
  for (const files of [
    { 'd.jsonl': lines(row) },
    { 'd.jsonl.gz': gzipSync(lines(row)) },
    { 'd.json': JSON.stringify([row], null, 1) },
  ]) {
    const [loaded] = load(files).cases;
    expect(publicCase(loaded, 'solution')).toEqual(visible);
    expect(readHiddenTests(loaded)).toMatchObject(hidden);
  }
});

const EXACT = `{"id": 9007199254740993, "brief": "b", "tests": {"fn_name": "f", "inputs": [[9007199254740993, 2.0]], "outputs": [${'7'.repeat(30)}]}}`;

test.for([
  ['d.jsonl', EXACT],
  ['d.json', `[${EXACT}]`],
  ['d.yaml', `cases:\n- ${EXACT}`],
])('in %s, numbers outlast JSON as they were written', ([name, text]) => {
  const loaded = JSON.parse(JSON.stringify(load({ [name]: text }).cases[0]));
  const [{ args, accepted }] = readHiddenTests(loaded).tests;
  expect([loaded.id, args.replace(' ', ''), accepted]).toEqual([
    '9007199254740993',
    '[9007199254740993,2.0]',
    ['7'.repeat(30)],
  ]);
});

test.for([
  [
    'input_output',
    [[1], [2]],
    [
      ['[1]', '1'],
      ['[2]', '2'],
    ],
  ],
  ['input_output', [[1], [1, 2]], [['[1]', '1'], ['[1,2]']]],
  ['tests', [[1], [2]], [['[1]'], ['[2]']]],
])('a list of one may be a wrapper only in contest rows: %s %j', ([field, outputs, wanted]) => {
  const { tests } = readHiddenTests({ [field]: { fn_name: 'f', inputs: [[1], [2]], outputs } });
  expect(tests.map(({ accepted }) => accepted)).toEqual(wanted);
});

test('rows with invalid tests are refused by line and reason', () => {
  const file = lines(
    { user_query: 'q', ground_truth_for_eval: IO },
    { messages: [{ role: 'user', content: 'q' }] },
    { question: 'q', input_output: '' },
    { question: 'q', input_output: '{"inputs": [], "outputs": []}' },
    { question: 'q', input_output: '{"inputs": ["1"], "outputs": []}' },
    { user_query: 'q', ground_truth_for_eval: '42' },
    { brief: 'q', language: 'java', tests: { ...IO, inputs: [[1]], fn_name: 'f' } },
    { brief: 'q', tests: IO, checker: './gone.py' },
  );
  expect(load({ 'd.jsonl': file }).problems.map((problem) => problem.split('. ')[0])).toEqual([
    'd.jsonl:5: This case has no tests that can be run: input_output has 1 input and 0 outputs.',
    'd.jsonl:6: This case has no tests that can be run: ground_truth_for_eval is not a JSON object with "inputs" and "outputs".',
    'd.jsonl:7: Tests that call a function are for Python only',
    'd.jsonl:8: The checker ./gone.py: There is no such file',
  ]);
  expect(load({ 'd.jsonl': file }, {}, false).cases).toHaveLength(8);
});

test('a file may combine the fields of several formats', () => {
  const rows = [
    { task_id: 7, prompt: 'Add.', starter_code: 'x', tests: IO },
    { question: 'Halve.', test_list: ['assert f(2) == 1'], code: 'def f(n): pass' },
  ];
  expect(load({ 'd.jsonl': lines(...rows) }).cases).toMatchObject([
    { ...rows[0], id: '7', brief: 'Add.', starter: 'x' },
    { ...rows[1], id: 'row-2', brief: 'Halve.', starter: 'def f(n):\n', entry_point: 'f', language: 'python' },
  ]);
});

test('a named format chooses between two fields with tests, and detection does not', () => {
  const row = { question: 'Add.', brief: 'Add.', input_output: IO };
  expect(load({ 'd.jsonl': lines(row) }, { format: 'apps' })).toEqual(load({ 'd.jsonl': lines(row) }));
  const files = { 'd.jsonl': lines({ ...row, tests: { inputs: ['other'], outputs: [''] } }) };
  const firstInput = (format) => readHiddenTests(load(files, { format }).cases[0]).tests[0].input;
  expect([firstInput('exgen'), firstInput('apps')]).toEqual(['other', '1 2\n']);
  expect(load(files).problems).toEqual([expect.stringContaining('the tests under "input_output" would go unused')]);
  expect(load(files, { format: 'app' }).problems).toEqual([
    'd.jsonl: There is no dataset format "app". Did you mean "apps"?',
  ]);
});

test('columns name the fields, and a checker is read from its file', () => {
  const files = { 'd.jsonl': lines({ q: 'Add.', io: IO, checker: './c.js' }), 'c.js': 'code' };
  const [loaded] = load(files, { columns: { brief: 'q', tests: 'io' } }).cases;
  expect(readHiddenTests(loaded)).toMatchObject({ style: 'stdin', checker: { file: 'c.js', code: 'code' } });
});

test.for([
  ['d.jsonl', (text) => text],
  ['d.jsonl.gz', gzipSync],
  ['utf-16.jsonl', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
])('limit reads only the start of %s, though the file is past the largest size', ([name, encode]) => {
  const row = (_, id) => ({ id, brief: `é${crypto.getRandomValues(new Uint8Array(20_000)).toHex()}`, tests: IO });
  const [path, problems] = [join(scratch({ [name]: encode(lines(...Array.from({ length: 20 }, row))) }), name), []];
  truncateSync(path, 2 ** 30);
  const { cases } = loadDataset({ path, limit: 3 }, problems, { task: 'solution' });
  expect(cases.map(({ id, brief }) => id + brief[0])).toEqual(['0é', '1é', '2é']);
});
