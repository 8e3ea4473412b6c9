import { Price } from '@exgen/protocol';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { openPriceList } from './prices.ts';

const lookUpPrice = async (model, table, date) => (await openPriceList(table, date))(model);

const ratesOf = async (model, date, table = {}) => (await lookUpPrice(model, table, date))?.rates.map(Object.values);

test('the rates are those of the day, with every tier and time of day', async () => {
  expect(await ratesOf('o3', '2025-06-09')).toEqual([[0, 10, 0.5, 40]]);
  expect(await ratesOf('o3', '2025-06-10')).toEqual([[0, 2, 0.5, 8]]);
  expect(await ratesOf('mine', '2025-10-01', { mine: { as: 'claude-sonnet-4-5', provider: 'anthropic' } })).toEqual([
    [0, 3, 0.3, 15],
    [200_000, 6, 0.6, 22.5],
  ]);
  expect(await ratesOf('deepseek-chat', '2025-06-10')).toEqual([
    [0, 0.135, 0.035, 0.55],
    [0, 0.27, 0.07, 1.1],
  ]);
});

test("the user's table comes first, and what nobody lists is unknown", async () => {
  expect(await ratesOf('o3', '2025-06-10', { o3: { input: 0, output: 1 } })).toEqual([[0, 0, 0, 1]]);
  expect(await ratesOf('constructor', '2025-06-10')).toBeUndefined();
  expect(await ratesOf('o3', '2025-06-10', { o3: { provider: 'nobody' } })).toBeUndefined();
});

test('any name that a system reports has sound rates or none', async () => {
  const pieces = [
    'gpt-4o',
    'claude-',
    'sonnet-4-5',
    'gemini-2.5-pro',
    'o3',
    'openai',
    '/',
    ':',
    '-',
    ' ',
    '(',
    '*',
    'É',
    '__proto__',
  ];
  const name = fc.string({ unit: fc.constantFrom(...pieces), minLength: 1, maxLength: 3 });
  const day = fc.constantFrom('0001-01-01', '2025-06-10', '9999-12-31');
  let priced = 0;
  await fc.assert(
    fc.asyncProperty(name, fc.option(name), day, async (model, provider, date) => {
      const price = await lookUpPrice(model, provider?.length > 8 ? { [model]: { provider } } : {}, date);
      if (price) priced += Math.sign(Price.parse(price).rates.length);
    }),
    { seed: 1, numRuns: 60 },
  );
  expect(priced).toBeGreaterThan(0);
});
