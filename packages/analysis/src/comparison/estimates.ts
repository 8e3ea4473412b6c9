import type { ChangedCase, ComparedPair } from '@exgen/protocol';
import { type TestedDifference, testDifferences } from '../statistics/difference.ts';
import { countRate, sum } from '../statistics/rate.ts';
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

type Estimate = TestedDifference & Pick<ComparedPair, 'change'>;

/** The successes at a case, as counted or under some supposition. */
type SuccessCounter = (each: ChangedCase, pair: Paired) => Both<number>;

export function estimatePairs(pairs: readonly Paired[], design: Design): ComparedPair[] {
  const { repetitions, confidence } = design;
  // A claim must survive the reading of the missing results that is least in its favour.
  const worstCase = {
    worse: estimateAll(pairs, design, (each) => ({ ...each, after: each.after + each.missing_after })),
    better: estimateAll(pairs, design, (each) => ({ ...each, before: each.before + each.missing_before })),
  };
  return estimateAll(pairs, design, (each) => each).map(({ pair: { systems, cases }, change, ...estimate }, at) => ({
    ...forBoth((side) => ({
      ...systems[side],
      ...countRate(
        cases.map((each) => each[side]),
        repetitions,
        confidence,
      ),
      missing: sum(cases.map((each) => each[`missing_${side}`])),
    })),
    cases: cases.length,
    ...estimate,
    change: change && worstCase[change][at]?.change === change ? change : null,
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
  read: SuccessCounter,
): (Estimate & { pair: Paired })[] {
  const successes = pairs.map((pair) => {
    const { before, after } = forBoth((side) => pair.cases.map((each) => read(each, pair)[side]));
    return { paired: pair, a: after, b: before };
  });
  return testDifferences(successes, repetitions, confidence).map(({ pair, figures, better }) => ({
    pair: pair.paired,
    ...figures,
    change: better && (better === 'a' ? 'better' : 'worse'),
  }));
}
