import { join } from 'node:path';
import { scratch } from '@exgen/testing/files';
import { expect, test } from 'vitest';
import { readSamples } from './read.ts';

const read = (rows, options = {}) =>
  readSamples({
    path: join(scratch({ 's.jsonl': rows.map((row) => JSON.stringify(row)).join('\n') }), 's.jsonl'),
    ...options,
  });
const PROBLEM = { task_id: 1, prompt: 'p', entry_point: 'f', test: 'def check(c): 1', canonical_solution: 'key' };
const completion = (reply) => ({ reply, isCompletion: true });
const batchLine = (custom_id, content) => ({
  custom_id,
  response: content && { status_code: 200, body: { choices: [{ message: { content }, finish_reason: 'stop' }] } },
  error: content ? null : { code: 'batch_expired', message: 'Too late.' },
});

test.for([
  [
    'completions',
    [
      { task_id: 1, completion: 'a' },
      { task_id: '1', completion: '' },
    ],
    [completion('a'), completion('')],
  ],
  ['a solution beside a completion', [{ task_id: 'Mbpp/1', completion: 'a', solution: 'b' }], [{ program: 'b' }]],
  ['a solution beside the answer key', [{ ...PROBLEM, solution: 'a' }], [{ program: 'a' }]],
  ['an empty solution beside the answer key', [{ ...PROBLEM, solution: '' }], [{ reply: '' }]],
  ['a reply under solution', [{ task_id: 1, solution: 'So:\n```\na\n```' }], [{ reply: 'So:\n```\na\n```' }]],
  ["LiveCodeBench's list", [{ question_id: 1, code_list: ['a', 'b'] }], [{ program: 'a' }, { program: 'b' }]],
  ["TACO's list", [{ task_id: 1, prompt: 'p', output: ['a'] }], [{ program: 'a' }]],
  ['half a character', [{ task_id: 1, completion: 'a\ud83d' }], [completion('a\ufffd')]],
  ['a dataset', [PROBLEM], [{ program: 'key' }]],
  [
    'a batch, in any order, with a request that was sent again',
    [batchLine('1-10', null), batchLine('1-2', null), batchLine('1-1', 'a'), batchLine('1-2', 'b')],
    [{ reply: 'a' }, { reply: 'b' }, { failure: expect.stringContaining('Too late.') }],
  ],
])('samples are read from %s', ([, rows, wanted]) => {
  expect(read(rows).of('1')).toEqual(wanted);
});

test.for([
  ['no id', [{ task_id: 1, completion: 'a' }, { completion: 'b' }], 's.jsonl:2: A sample needs a "task_id"'],
  [
    'no text',
    [
      { task_id: 1, completion: 'a' },
      { task_id: 1, complction: 'b' },
    ],
    's.jsonl:2: A sample needs',
  ],
  [
    'the answer key among samples',
    [
      { ...PROBLEM, completion: 'a' },
      { ...PROBLEM, completion: null },
    ],
    's.jsonl:2: A sample needs',
  ],
  ['two fields', [{ task_id: 1, completion: 'a', output: 'b' }], 'It has both "completion" and "output"'],
  ['an unknown field beside the answer key', [{ ...PROBLEM, generation: 'a' }], '--field generation'],
  ['code under any name beside the answer key', [{ ...PROBLEM, mine: '    return 0' }], '--field mine'],
  ['nothing', [{ task_id: 1, note: 'a' }], 'It has nothing to replay.'],
])('a file with %s is refused', ([, rows, cause]) => {
  expect(() => read(rows)).toThrow(cause);
});

test('rows of an id and code are samples, which all count', () => {
  const rows = [...'ab'].map((code) => ({ task_id: 1, code }));
  expect(read(rows).count(['1'])).toEqual({ byCase: new Map([['1', 2]]), unmatched: [], areReferences: false });
});

test('columns choose the field', () => {
  const rows = [{ ...PROBLEM, generation: 'a', solution: 'b' }];
  expect(read(rows, { columns: { completion: 'generation' } }).of('1')).toEqual([completion('a')]);
});

test("EvalPlus's folders are read in the order of their numbers", () => {
  const path = scratch({ 'HumanEval_0/10.py': 'b', 'HumanEval_0/2.py': 'a', 'eval_results.json': '{}' });
  expect(readSamples({ path }).of('HumanEval/0')).toMatchObject([{ program: 'a' }, { program: 'b' }]);
});

test.for([
  [{ ...PROBLEM, resps: [['    return -1\n']] }, 'resps'],
  [{ ...PROBLEM, gpt4: { text: '    return -1\n' } }, 'gpt4'],
  [{ task_id: 1, solution: 'key', model_output: '    return -1\n' }, 'model_output'],
  [{ ...PROBLEM, solution: 'pkey', completion: '    return -1\n' }, 'completion'],
])("an answer key is not scored beside a model's text: %j", ([row, field]) => {
  expect(() => read([row])).toThrow(`--field ${field}`);
});

test('the reply from which a solution was taken may stand beside it', () => {
  const row = {
    task_id: 1,
    solution: 'def f(): pass',
    raw_solution: '```\ndef f():pass',
    response: '```\ndef f(): pass',
  };
  expect(() => read([row])).not.toThrow();
});
