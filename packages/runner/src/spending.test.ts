import { DELIVER } from '@exgen/testing/cli';
import { NO_BUILT_INS, openRun, testControls } from '@exgen/testing/runs';
import { expect, test } from 'vitest';
import { generate } from './index.ts';

const go = ({ ledger, planned }, changes = {}) =>
  generate(ledger, { ...planned, ...changes }, NO_BUILT_INS, {}, testControls());
const reporting = (model, usage, status = 'completed') =>
  `deliver; say ${status} '"model":"${model}","usage":${JSON.stringify(usage)}'`;
const open = (script, budget, more = {}) =>
  openRun({ one: script }, { cases: [...'abcdefgh'], concurrency: 8, budget, ...more });
const paused = (words) => ({ state: 'paused', reasons: [expect.stringContaining(words)] });

const TOKENS = { model_calls: 1, input_tokens: 100_000, cached_input_tokens: 0, output_tokens: 10_000 };
const RATES = { models: { mine: { input: 2, cached_input: 1, output: 10 } } };

test.for([
  // gpt-4o: 0.1 × 2.5 + 0.01 × 10 = 0.35.
  ['listed rates, without "pricing"', 'gpt-4o', TOKENS, undefined, 3, 1.05],
  ['rates of its own', 'mine', TOKENS, RATES, 4, 1.2],
  ['cached input', 'mine', { ...TOKENS, cached_input_tokens: 100_000 }, RATES, 5, 1],
  ['reasoning that only the total counts', 'mine', { ...TOKENS, total_tokens: 140_000 }, RATES, 2, 1.2],
  ['a cost that is reported', 'mine', { ...TOKENS, cost: 0.5 }, RATES, 2, 1],
])('a budget of 1 stops at any concurrency, by %s', async ([, model, usage, pricing, calls, spent]) => {
  const run = await open(reporting(model, usage), { cost: 1 }, { pricing });
  expect([await go(run), await go(run)]).toEqual(
    Array(2).fill(expect.objectContaining(paused(`cost is ${spent} of 1`))),
  );
  expect(run.calls()).toHaveLength(calls);
});

test('a model without a price gets one try, which counts once it has a price', async () => {
  const run = await open(reporting('mine', TOKENS), { cost: 1 });
  for (const _ of [1, 2]) expect(await go(run)).toMatchObject(paused('no price is known for mine'));
  expect(run.calls()).toHaveLength(1);
  expect(await go(run, { pricing: RATES })).toMatchObject(paused('cost is 1.2 of 1'));
});

test.for([{ cost: 1 }, { total_tokens: 1000 }])('with %j, a system without usage gets one try', async (budget) => {
  const run = await open(DELIVER, budget);
  for (const _ of [1, 2]) expect(await go(run)).toMatchObject(paused('cannot count what it spends'));
  expect(run.calls()).toHaveLength(1);
  expect((await go(run, { pace: { ...run.planned.pace, budget: {} } })).state).toBe('finished');
});

test('a system that only crashes is paused too', async () => {
  const run = await open('exit 1', { cost: 1 });
  expect([await go(run), run.calls().length]).toMatchObject([paused('cannot count'), 3]);
});

test('a try that fails without usage counts as the largest', async () => {
  const script = `[ $(wc -l < calls.log) = 1 ] || exit 1; ${reporting('m', { total_tokens: 300 })}`;
  const run = await open(script, { total_tokens: 1000 });
  expect([await go(run), run.calls().length]).toMatchObject([paused('total_tokens is 1200 of 1000'), 4]);
});

test('what a try used before an infrastructure error counts', async () => {
  const run = await open(reporting('m', { cost: 0.5 }, 'infrastructure_error'), { cost: 1 });
  expect([await go(run), run.calls().length]).toMatchObject([paused('cost is 1 of 1'), 2]);
});
