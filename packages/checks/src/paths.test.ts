import { ExgenError } from '@exgen/protocol';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { checkPaths } from './paths.ts';

const isAccepted = (set) =>
  checkPaths([], { set, isolation: 'none' }, () => {}).then(
    () => true,
    (error) => (error instanceof ExgenError ? false : Promise.reject(error)),
  );

test('--set accepts a number of mutants from 1 to 1000, and no other value', async () => {
  const value = fc.oneof(fc.integer({ min: -5, max: 1100 }).map(String), fc.json({ maxDepth: 1 }));
  const property = fc.asyncProperty(value, async (text) => {
    expect(await isAccepted([`mutants=${text}`])).toBe(/^([1-9]\d{0,2}|1000)$/.test(text));
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});

test('--set refuses what names no parameter, or only a part of the solver', async () => {
  const name = fc.constantFrom('solver', 'solver.model', 'solver.__proto__', 'constructor', 'mutants.most', '');
  const setting = fc.tuple(name, fc.oneof(fc.json({ maxDepth: 1 }), fc.constantFrom('', '=', '1s')));
  const property = fc.asyncProperty(fc.array(setting, { minLength: 1, maxLength: 2 }), async (settings) => {
    expect(await isAccepted(settings.map((each) => each.join('=')))).toBe(false);
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
  expect(await isAccepted(['solver.model=m', 'solver.base_url=http://127.0.0.1:1', 'time_limit=1s'])).toBe(true);
});
