import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { exgen } from '@exgen/testing/cli';
import { ROOT, read, readAll, scratch } from '@exgen/testing/files';
import { needs } from '@exgen/testing/needs';
import { expect, test } from 'vitest';

test('a study of the standard briefs hides their demands from the model, and its release stands alone', async (context) => {
  await needs(context, 'sandbox');
  const folder = scratch();
  cpSync(join(ROOT, 'examples/core-study'), folder, { recursive: true, filter: (path) => !path.endsWith('/batch') });
  const run = (flags) => exgen(folder, `run benchmark.yaml --cases senha-forte ${flags}`);
  expect((await run('--systems model')).code).toBe(3);
  const request = read(folder, 'batch/model/requests.jsonl');
  expect(request).toContain('Quero um exercício');
  expect(request).not.toMatch(/forbids|written_in/);

  const checks = 'evaluators=[{"id":"checks","evaluator":"checks","parameters":{"mutants":1,"repeats":1}}]';
  expect((await run(`--systems baseline --set id=base --set ${checks}`)).code).toBe(0);
  await exgen(folder, 'evaluate base');
  await exgen(folder, 'release create base --out release');
  const release = readAll(join(folder, 'release'));
  const failed = JSON.parse(release['evaluations.jsonl']).checks.filter(({ status }) => status === 'fail');
  expect(failed.map(({ id }) => id)).toEqual(['meets-brief']);
  expect(read(ROOT, 'docs/core-1.md')).toContain(JSON.parse(release['plan.json']).dataset.digest);
  expect(JSON.stringify(release)).not.toContain(ROOT);
  expect(JSON.parse((await exgen(folder, 'release reproduce release --json')).stdout).result).toBe('reproduced');
});
