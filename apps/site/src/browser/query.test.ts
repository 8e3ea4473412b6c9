import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { select } from './query.ts';

const row = (id, cost) => ({ checks: [], cells: [id, 's', ['1', 1], 'success', '', '', '', '', [`${cost}`, cost]] });
const ROWS = [row('c10', 2), row('c9', null), row('c1', 10), row('c2', 0)];
const ids = (query) => select(ROWS, new URLSearchParams(query)).map(({ cells }) => cells[0]);

test('an unknown cost is neither the least nor the most', () => {
  expect(ids('sort=cost')).toEqual(['c2', 'c10', 'c1', 'c9']);
  expect(ids('sort=-cost')).toEqual(['c1', 'c10', 'c2', 'c9']);
});

test('names sort as people count, and an unknown order changes nothing', () => {
  expect(ids('sort=case')).toEqual(['c1', 'c2', 'c9', 'c10']);
  expect(ids('sort=nonsense')).toEqual(['c10', 'c9', 'c1', 'c2']);
});

test("a search needs every word, and finds an attempt's id", () => {
  expect([ids('q=C1+success'), ids('q=c1+failed'), ids('q=c1.s.1')]).toEqual([['c10', 'c1'], [], ['c1']]);
});

test('any address shows each row once at most, and an order hides none', async () => {
  const word = fc.oneof(fc.string(), fc.constantFrom('c1', 's', 'cost', '-cost', '-case', '(', '.*', '%', '__proto__'));
  await fc.assert(
    fc.property(fc.record({ q: word, system: word, check: word }, { requiredKeys: [] }), word, (filters, sort) => {
      const found = ids(filters);
      expect(found).toEqual(['c10', 'c9', 'c1', 'c2'].filter((id) => found.includes(id)));
      expect(ids({ ...filters, sort }).sort()).toEqual(found.sort());
    }),
    { seed: 1, numRuns: 200 },
  );
});
