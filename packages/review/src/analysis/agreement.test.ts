import { sum } from '@exgen/analysis';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { cohensKappa, coincidenceMatrix, krippendorffAlpha } from './agreement.ts';

test("Krippendorff's alpha is what comparing every pair of ratings gives, however the items are grouped", async () => {
  const LEVELS = [1, 2, 3, 4, 5];
  const someItems = fc.array(fc.array(fc.constantFrom(...LEVELS), { maxLength: 4 }), { maxLength: 8 });
  await fc.assert(
    fc.property(someItems, someItems, fc.constantFrom('nominal', 'ordinal'), (some, others, metric) => {
      const items = [...some, ...others].filter((ratings) => ratings.length > 1);
      const all = items.flat();
      const between = (x, y) => all.filter((z) => z >= Math.min(x, y) && z <= Math.max(x, y)).length;
      const distance = (x, y) =>
        metric === 'nominal' ? Number(x !== y) : (between(x, y) - (between(x, x) + between(y, y)) / 2) ** 2;
      const spread = (ratings) =>
        sum(ratings.flatMap((x) => ratings.map((y) => distance(x, y)))) / (ratings.length - 1);
      const alpha = krippendorffAlpha([coincidenceMatrix(some, LEVELS), coincidenceMatrix(others, LEVELS)], metric);
      expect(alpha).toEqual(new Set(all).size < 2 ? null : expect.closeTo(1 - sum(items.map(spread)) / spread(all), 9));
    }),
    { seed: 1 },
  );
});

test("Cohen's kappa is the agreement beyond chance", async () => {
  await fc.assert(
    fc.property(fc.tuple(fc.nat(4), fc.nat(4), fc.nat(4), fc.nat(4)), (table) => {
      const [yesYes, yesNo, noYes, noNo] = table.map((cell) => cell / sum(table));
      const chance = (yesYes + yesNo) * (yesYes + noYes) + (noYes + noNo) * (yesNo + noNo);
      const kappa = (yesYes + noNo - chance) / (1 - chance);
      expect(cohensKappa(...table)).toEqual(Number.isNaN(kappa) ? null : expect.closeTo(kappa, 9));
    }),
    { seed: 1 },
  );
});
