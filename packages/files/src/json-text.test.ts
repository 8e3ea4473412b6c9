import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { jsonParts, parseExactJson } from './index.ts';

const SEEDED = { seed: 1 };
const json = fc.jsonValue({ maxDepth: 3, stringUnit: fc.constantFrom(...'ab"\\,:[]{} é\n') });

test('JSON comes apart into its items, and reads exactly', async () => {
  await fc.assert(
    fc.property(fc.array(json), fc.bigInt(), (items, integer) => {
      const texts = items.map((item) => JSON.stringify(item, null, 1));
      const list = `[${texts.join(' ,')}]`;
      const rounded = JSON.stringify(parseExactJson(list), (_, each) =>
        typeof each === 'bigint' ? Number(each) : each,
      );
      expect([jsonParts(list), rounded]).toEqual([texts, JSON.stringify(items)]);
      expect(parseExactJson(`[${integer}, ${integer}.0]`)).toEqual([integer, Number(integer)]);
    }),
    SEEDED,
  );
});
