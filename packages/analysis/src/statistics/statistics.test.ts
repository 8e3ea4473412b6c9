import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { estimateDifference, fewestCases, holm, signFlipTest } from './difference.ts';
import reference from './fixtures/scipy-reference.json' with { type: 'json' };
import { criticalValue } from './normal.ts';
import { estimateRate, mean, passAtK } from './rate.ts';
import { testDifferences } from './tested.ts';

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

test('the sign-flip test agrees with trying every flip', async () => {
  await fc.assert(
    fc.property(fc.array(fc.integer({ min: -4, max: 4 }), { maxLength: 9 }), (differences) => {
      const total = (flips) => Math.abs(differences.reduce((part, d, at) => part + ((flips >> at) & 1 ? -d : d), 0));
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

test("Holm's correction rejects what the step-down procedure does, at any level", async () => {
  // Powers of two multiply exactly, and often tie.
  const aShare = fc.nat(64).map((n) => n / 64 / 4);
  await fc.assert(
    fc.property(fc.array(aShare, { maxLength: 8 }), aShare, (pValues, level) => {
      const ascending = pValues.toSorted((a, b) => a - b);
      const firstKept = ascending.find((p, rank) => p * (pValues.length - rank) > level) ?? 2;
      expect(holm(pValues).map((p) => p <= level)).toEqual(pValues.map((p) => p < firstKept));
    }),
    { seed: 1 },
  );
});

const aConfidence = fc.constantFrom(0.5, 0.9, 0.95, 0.9999);
const aDuel = fc.integer({ min: 1, max: 10 }).chain((repetitions) => {
  const aCount = fc.oneof(fc.nat(repetitions), fc.constantFrom(0, repetitions));
  return fc
    .array(fc.tuple(aCount, aCount), { minLength: 2, maxLength: 30 })
    .map((pairs) => ({ a: pairs.map(([x]) => x), b: pairs.map(([, y]) => y), repetitions }));
});
const ascends = (list) => list.every((x, at) => at === 0 || list[at - 1] <= x);

test('intervals hold their estimate, stay in range, and widen with the confidence', async () => {
  await fc.assert(
    fc.property(aDuel, aConfidence, ({ a, b, repetitions }, confidence) => {
      const { rate, interval } = estimateRate(a, repetitions, confidence);
      const wider = estimateRate(a, repetitions, (1 + confidence) / 2).interval;
      expect([0, wider.low, interval.low, rate, interval.high, wider.high, 1]).toSatisfy(ascends);
      expect([a.length - 1e-9, interval.effectiveSize, a.length * repetitions]).toSatisfy(ascends);
      const contrast = estimateDifference(a, b, repetitions, confidence);
      expect([-1, contrast.interval.low, contrast.difference, contrast.interval.high, 1]).toSatisfy(ascends);
      expect([2 ** (1 - a.length), contrast.pValue, 1]).toSatisfy(ascends);
    }),
    { seed: 1 },
  );
});

test('a contrast mirrors when the systems swap, or successes and failures do, and ignores the order of cases', async () => {
  await fc.assert(
    fc.property(aDuel, aConfidence, ({ a, b, repetitions }, confidence) => {
      const figuresOf = (x, y) => {
        const { difference, interval, pValue } = estimateDifference(x, y, repetitions, confidence);
        return { difference, ...interval, pValue };
      };
      const { difference, low, high, pValue } = figuresOf(a, b);
      const mirrored = close({ difference: -difference, low: -high, high: -low, pValue });
      const failures = (successes) => successes.map((each) => repetitions - each);
      expect(figuresOf(b, a)).toEqual(mirrored);
      expect(figuresOf(failures(a), failures(b))).toEqual(mirrored);
      expect(figuresOf(a.toReversed(), b.toReversed())).toEqual(close({ difference, low, high, pValue }));
    }),
    { seed: 1 },
  );
});

test('a system that wins every case is called better from the stated number of cases on, and not before', async () => {
  await fc.assert(
    fc.property(fc.integer({ min: 1, max: 66 }), fc.constantFrom(0.9, 0.95, 0.99), (contrasts, confidence) => {
      const betterWith = (cases) => {
        const pair = { a: Array(cases).fill(1), b: Array(cases).fill(0) };
        return testDifferences(Array(contrasts).fill(pair), 1, confidence)[0].better;
      };
      const fewest = fewestCases(contrasts, confidence);
      expect([betterWith(fewest - 1), betterWith(fewest)]).toEqual([null, 'a']);
    }),
    { seed: 1, numRuns: 30 },
  );
});

test('pass@k is the share of all choices of k attempts that hold a success', async () => {
  await fc.assert(
    fc.property(aDuel, fc.nat(), ({ a, repetitions }, pick) => {
      const k = 1 + (pick % repetitions);
      const choices = Array.from({ length: 2 ** repetitions }, (_, bits) => bits).filter(
        (bits) => bits.toString(2).replaceAll('0', '').length === k,
      );
      // The lowest bits stand for the successes.
      const shares = a.map((successes) => mean(choices.map((bits) => Number(bits % 2 ** successes > 0))));
      expect(passAtK(a, repetitions, k)).toBeCloseTo(mean(shares), 12);
    }),
    { seed: 1 },
  );
});
