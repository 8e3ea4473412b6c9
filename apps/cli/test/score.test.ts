import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { makeStudy } from '@exgen/testing/cli';
import { write } from '@exgen/testing/files';
import { needs } from '@exgen/testing/needs';
import { expect, test } from 'vitest';

const lines = (rows) => rows.map((row) => JSON.stringify(row)).join('\n');
const problem = (number, body) => ({
  task_id: `HumanEval/${number}`,
  prompt: 'def f(x):\n',
  entry_point: 'f',
  canonical_solution: `    return ${body}\n`,
  base_input: [[1]],
  plus_input: [[-1]],
});
const samples = (number, ...bodies) =>
  bodies.map((body) => ({ task_id: `HumanEval/${number}`, completion: `    return ${body}\n` }));
const FILES = {
  'plus.jsonl': lines([problem(0, 'x'), problem(1, 'x'), problem(2, '1 // (x + 1)')]),
  'model.jsonl': lines([...samples(0, 'x', '1'), ...samples(1, '0', '1'), ...samples(2, '0', '0')]),
};

test('score stops at a problem whose references fail, and without it prints both figures of a plus set', async (context) => {
  await needs(context, 'sandbox', 'python3');
  const { folder, exgen } = makeStudy({});
  write(folder, FILES);
  const stopped = await exgen('score plus.jsonl model.jsonl --id r');
  expect(stopped).toMatchObject({ code: 2, stderr: expect.stringContaining('HumanEval/2: ') });
  expect(existsSync(join(folder, '.exgen/runs/r'))).toBe(false);

  const { code, stdout } = await exgen('score plus.jsonl model.jsonl --id r --exclude-failing');
  // Of two samples each, 2 and 1 pass the base inputs, and 1 and 0 all of them.
  expect([code, ...stdout.matchAll(/(?<=^model +)base.*?%(?= +[\d.]+% to)/gm)].join('|').replace(/ +/g, ' ')).toBe(
    '0|base pass@1 75.0%|base pass@2 100.0%|base + plus pass@1 25.0%|base + plus pass@2 50.0%',
  );
  expect((await exgen('report r')).stdout).toMatch(
    /HumanEval\+, 2 cases.*Left out by choice: 1 problem \(HumanEval\/2\)/s,
  );
  await exgen('release create r --out release');
  expect((await exgen('release verify release')).code).toBe(0);
});

test('samples that do not match the problems are refused, and those beyond the repetitions are counted', async () => {
  const { folder, exgen } = makeStudy({});
  write(folder, {
    ...FILES,
    'other.jsonl': lines(samples(7, 'x')),
    'uneven.jsonl': `${FILES['model.jsonl']}\n${lines(samples(0, 'x'))}`,
    'one.yaml':
      '{ id: one, task: solution, dataset: plus.jsonl, repetitions: 1, systems: [{ id: s, adapter: replay, parameters: { from: model.jsonl } }] }',
  });
  const results = await Promise.all(
    ['score plus.jsonl other.jsonl', 'score plus.jsonl uneven.jsonl', 'validate one.yaml'].map((line) => exgen(line)),
  );
  expect(results).toMatchObject([
    { code: 2, stderr: expect.stringContaining('It has no sample for any case') },
    { code: 2, stderr: expect.stringContaining('from 2 to 3 samples') },
    { code: 0, stderr: expect.stringContaining('leaves 3 samples unscored') },
  ]);
});
