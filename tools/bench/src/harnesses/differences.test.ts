import { expect, test } from 'vitest';
import { findDifferences } from './differences.ts';
import { samplesOf } from './mutants.ts';

test('a difference in either figure is listed, once for each program', () => {
  const samples = [...'abbc'].map((solution) => ({ task_id: 't', solution }));
  const verdicts = (...figures) => figures.map(([base, all]) => ({ passes: { base, all }, why: '' }));
  const ours = verdicts([true, true], [true, false], [true, false], [true, true]);
  const theirs = verdicts([true, true], [false, false], [false, false], [true, false]);
  expect(findDifferences(samples, ours, theirs).map(({ solution }) => solution)).toEqual(['b', 'c']);
  expect(() => findDifferences(samples, ours, theirs.slice(1))).toThrow('no verdict for sample 4');
});

test('mutants follow their reference, and leave its prompt alone', async () => {
  const [prompt, canonical_solution] = ['N = 1 + 2\ndef f(x):\n', '    return x + 1 if x > 0 else 2\n'];
  const row = { id: 't', exgen_format: 'humaneval-plus', entry_point: 'f', base_input: [[1]], plus_input: [] };
  const programs = (await samplesOf({ ...row, prompt, canonical_solution }, 2)).map(({ solution }) => solution);
  expect([programs[0], new Set(programs).size]).toEqual([prompt + canonical_solution, 3]);
  expect(programs.filter((program) => !program.startsWith(prompt))).toEqual([]);
});
