import { EXERCISE, tree } from '@exgen/testing/files';
import { expect, test } from 'vitest';
import { ChecksParameters } from '../evaluator.ts';
import { resultKey } from './key.ts';

test('whatever the checks are given is in the key', () => {
  const key = ({ files = {}, brief = 'a', parameters = {}, ...environment } = {}) =>
    resultKey(tree({ ...EXERCISE, ...files }), { id: 'c', brief }, ChecksParameters.parse(parameters), {
      isolation: 'sandbox',
      lacks: new Set(),
      onSubmissions() {},
      ...environment,
    });
  const changes = [
    {},
    { files: { 'tests/data.txt': '' } },
    { brief: 'b' },
    { parameters: { seed: 2 } },
    { parameters: { skip: ['no-leak'] } },
    { isolation: 'none' },
    { lacks: new Set(['starter']) },
  ];
  expect(new Set(changes.map(key)).size).toBe(changes.length);
  expect(key()).toBe(key());
});
