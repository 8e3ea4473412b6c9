import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { SharedParameters } from './context.ts';
import { ChecksParameters } from './evaluator.ts';
import { CHECKS } from './list.ts';

test('each check has a folder named by its id', () => {
  expect(CHECKS.filter(({ id }) => !existsSync(join(import.meta.dirname, id, 'check.ts')))).toEqual([]);
});

test('no two checks share the name of an option', () => {
  const names = [SharedParameters.shape, { skip: [] }, ...CHECKS.map(({ options = {} }) => options)].flatMap(
    Object.keys,
  );
  expect(names).toEqual([...new Set(names)]);
});

test('the documented parameters have their documented defaults', () => {
  expect(ChecksParameters.parse({})).toMatchObject({
    time_limit: '20s',
    memory_mb: 1024,
    skip: [],
    min_mutation_score: 0.7,
    max_survivors: 2,
    mutants: 30,
    repeats: 8,
    leak_share: 0.85,
    seed: 1,
  });
});
