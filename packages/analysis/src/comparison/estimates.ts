import type { ChangedCase, ComparedPair } from '@exgen/protocol';
import { estimateDifference, holm, isClear } from '../statistics/difference.ts';
import { estimateRate, sum } from '../statistics/rate.ts';
import { sortCases } from './cases.ts';
import { type Both, forBoth } from './side.ts';

/** What two systems did at the cases that they are compared on. */
export interface Paired {
  systems: Both<{ id: string; version: string | null }>;
  cases: ChangedCase[];
}

export interface Design {
  repetitions: number;
  confidence: number;
}

type Estimate = Pick<ComparedPair, 'difference' | 'low' | 'high' | 'p_value' | 'p_adjusted' | 'change'>;

/** The successes at a case, as counted or under some supposition. */
type Reading = (each: ChangedCase, pair: Paired) => Both<number>;

export function estimatePairs(pairs: readonly Paired[], design: Design): ComparedPair[] {
  const { repetitions, confidence } = design;
  // A claim must survive the reading of the missing results that is least in its favour.
  const doubting = {
    worse: estimateAll(pairs, design, (each) => ({ ...each, after: each.after + each.missing_after })),
    better: estimateAll(pairs, design, (each) => ({ ...each, before: each.before + each.missing_before })),
  };
  return estimateAll(pairs, design, (each) => each).map(({ pair: { systems, cases }, change, ...estimate }, at) => ({
    ...forBoth((side) => {
      const successes = cases.map((each) => each[side]);
      const { rate, interval } = estimateRate(successes, repetitions, confidence);
      return {
        ...systems[side],
        planned: cases.length * repetitions,
        successes: sum(successes),
        rate,
        low: interval?.low ?? null,
        high: interval?.high ?? null,
        missing: sum(cases.map((each) => each[`missing_${side}`])),
      };
    }),
    cases: cases.length,
    ...estimate,
    change: change && doubting[change][at]?.change === change ? change : null,
    ...sortCases(cases),
  }));
}

/** For each pair: whether it would be called worse if every attempt after had failed. */
export function couldBeWorse(pairs: readonly Paired[], design: Design): boolean[] {
  return pairs.map(
    (failing, at) =>
      estimateAll(pairs, design, (each, pair) => (pair === failing ? { ...each, after: 0 } : each))[at]?.change ===
      'worse',
  );
}

function estimateAll(
  pairs: readonly Paired[],
  { repetitions, confidence }: Design,
  read: Reading,
): (Estimate & { pair: Paired })[] {
  const estimates = pairs.map((pair) => {
    const { before, after } = forBoth((side) => pair.cases.map((each) => read(each, pair)[side]));
    return { pair, ...estimateDifference(after, before, repetitions, confidence) };
  });
  const adjusted = holm(estimates.map(({ pValue }) => pValue));
  return estimates.map(({ pair, difference, interval, pValue }, at) => {
    const p_adjusted = adjusted[at] ?? 1;
    const { low = null, high = null } = interval ?? {};
    const change = isClear(interval, p_adjusted, confidence) ? (difference > 0 ? 'better' : 'worse') : null;
    return { pair, difference, low, high, p_value: pValue, p_adjusted, change };
  });
}
