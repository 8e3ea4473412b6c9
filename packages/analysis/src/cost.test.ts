import { expect, test } from 'vitest';
import { costOfTries, referenceCost } from './cost.ts';
import { toUsage } from './usage.ts';

const rates = [
  { above_input_tokens: 0, input: 3, cached_input: 1, output: 10 },
  { above_input_tokens: 200_000, input: 6, cached_input: 2, output: 20 },
];
const cost = (row) => referenceCost(row, [{ model: 'm', rates }]);
const tried = (usage, more = {}) => ({
  model: 'm',
  usage: toUsage({ model_calls: 1, input_tokens: 100_000, cached_input_tokens: 0, output_tokens: 10_000, ...usage }),
  ...more,
});

test.each([
  ['the base tier', {}, 0.4, 0.4],
  ['cached input, which is part of input', { cached_input_tokens: 50_000 }, 0.3, 0.3],
  ['unknown cached input', { cached_input_tokens: null }, 0.2, 0.4],
  ['one call at the edge of a tier', { input_tokens: 200_000 }, 0.7, 0.7],
  ['one call in the upper tier', { input_tokens: 300_000 }, 2, 2],
  ['many calls, which may or may not reach it', { input_tokens: 300_000, model_calls: 9 }, 1, 2],
  ['tokens that are only in the total', { total_tokens: 120_000 }, 0.43, 0.5],
])('%s', (_, usage, low, high) => {
  expect(cost(tried(usage))).toEqual({ low, high });
});

test.each([
  ['another model', tried({}, { model: 'n' })],
  ['several models', tried({}, { several_models: true })],
  ['unknown output', tried({ output_tokens: null })],
  ['more cached than input', tried({ cached_input_tokens: 100_001 })],
  [
    'tokens that a trace disputes',
    tried({}, { reconciliation: { figures: [{ figure: 'input_tokens', status: 'mismatch' }] } }),
  ],
])('%s: unknown', (_, row) => {
  expect(cost(row)).toBeNull();
});

test('a try of unknown cost makes the sum a lower bound, unless it called no model', () => {
  const [unknown, idle] = [{}, { model_calls: 0 }].map((usage) => ({ model: null, usage: toUsage(usage) }));
  expect(costOfTries([tried({}), unknown], cost)).toEqual({ low: 0.4, high: null });
  expect(costOfTries([tried({}), idle, tried({})], cost)).toEqual({ low: 0.8, high: 0.8 });
  expect(costOfTries([idle, unknown], cost)).toBeNull();
});
