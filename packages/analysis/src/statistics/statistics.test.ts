import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { estimateDifference, holm, signFlipTest } from './difference.ts';
import reference from './fixtures/scipy-reference.json' with { type: 'json' };
import { criticalValue } from './normal.ts';
import { estimateRate, passAtK } from './rate.ts';

const close = (values) =>
  Object.fromEntries(Object.entries(values).map(([name, value]) => [name, expect.closeTo(value, 9)]));

test.for(reference.rates)('rate %# matches SciPy', ({ successes_per_case, repetitions, confidence, expected }) => {
  const { rate, interval } = estimateRate(successes_per_case, repetitions, confidence);
  expect({ rate, low: interval.low, high: interval.high, effective_n: interval.effectiveSize }).toEqual(
    close(expected),
  );
});

test.for(reference.differences)('difference %# matches SciPy', ({ a, b, repetitions, confidence, expected }) => {
  const { difference, interval, pValue } = estimateDifference(a, b, repetitions, confidence);
  expect({ difference, ...interval, p_value: pValue }).toEqual(close(expected));
});

test.for(reference.pass_at_k)('pass@k %# matches SciPy', ({ successes_per_case, repetitions, k, expected }) => {
  expect(passAtK(successes_per_case, repetitions, k)).toBeCloseTo(expected, 9);
});

test('critical values match the tables', () => {
  expect([0.9, 0.95, 0.999].map(criticalValue)).toEqual(
    [1.6448536269514722, 1.959963984540054, 3.2905267314919255].map((z) => expect.closeTo(z, 11)),
  );
});

test('one case has no interval', () => {
  expect(estimateRate([2], 3, 0.95)).toEqual({ rate: 2 / 3, interval: null });
  expect(estimateDifference([3], [0], 3, 0.95)).toEqual({ difference: 1, interval: null, pValue: 1 });
});

test('the sign-flip test agrees with trying every flip', () => {
  fc.assert(
    fc.property(fc.array(fc.integer({ min: -4, max: 4 }), { maxLength: 9 }), (differences) => {
      const total = (flips) => Math.abs(differences.reduce((sum, d, at) => sum + ((flips >> at) & 1 ? -d : d), 0));
      const all = Array.from({ length: 2 ** differences.length }, (_, flips) => total(flips));
      expect(signFlipTest(differences)).toBeCloseTo(all.filter((each) => each >= total(0)).length / all.length, 12);
    }),
    { seed: 1 },
  );
});

test("Holm's correction", () => {
  expect(holm([0.01, 0.04, 0.03, 0.005])).toEqual([0.03, 0.06, 0.06, 0.02].map((p) => expect.closeTo(p, 12)));
  expect(holm([0.6, 0.6])).toEqual([1, 1]);
});

test('intervals hold their estimate, stay in range, and mirror when systems swap', () => {
  const perCase = fc.array(fc.tuple(fc.nat(3), fc.nat(3)), { minLength: 2, maxLength: 30 });
  fc.assert(
    fc.property(perCase, (pairs) => {
      const [a, b] = [pairs.map(([x]) => x), pairs.map(([, y]) => y)];
      const { rate, interval } = estimateRate(a, 3, 0.95);
      expect([0, interval.low, rate, interval.high, 1]).toSatisfy((list) =>
        list.every((x, at) => at === 0 || list[at - 1] <= x),
      );
      expect(estimateDifference(a, b, 3, 0.95).interval.low).toBeCloseTo(
        -estimateDifference(b, a, 3, 0.95).interval.high,
        12,
      );
    }),
    { seed: 1 },
  );
});
