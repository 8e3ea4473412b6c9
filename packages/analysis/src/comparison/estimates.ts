import type { ChangedCase, ComparedPair } from '@exgen/protocol';
import { countRate, sum } from '../statistics/rate.ts';
import { type TestedDifference, testDifferences } from '../statistics/tested.ts';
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

export function estimatePairs(pairs: readonly Paired[], design: Design): ComparedPair[] {
  const { repetitions, confidence } = design;
  return estimateAll(pairs, design).map(({ pair: { systems, cases }, ...estimate }) => ({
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
    ...sortCases(cases),
  }));
}

/** For each pair: whether it would be called worse if every attempt after had failed. */
export function couldBeWorse(pairs: readonly Paired[], design: Design): boolean[] {
  const fail = (pair: Paired): Paired => ({ ...pair, cases: pair.cases.map((each) => ({ ...each, after: 0 })) });
  const counted = pairs.map((pair) => ({
    ...pair,
    cases: pair.cases.map((each) => ({ ...each, missing_before: 0, missing_after: 0 })),
  }));
  return counted.map((pair, at) => estimateAll(counted.with(at, fail(pair)), design)[at]?.change === 'worse');
}

function estimateAll(pairs: readonly Paired[], { repetitions, confidence }: Design): (Estimate & { pair: Paired })[] {
  const successes = pairs.map((pair) => {
    const own = forBoth((side) => pair.cases.map((each) => each[side]));
    const missing = forBoth((side) => pair.cases.map((each) => each[`missing_${side}`]));
    return { paired: pair, a: own.after, b: own.before, missing: { a: missing.after, b: missing.before } };
  });
  return testDifferences(successes, repetitions, confidence).map(({ pair, figures, better }) => ({
    pair: pair.paired,
    ...figures,
    change: better && (better === 'a' ? 'better' : 'worse'),
  }));
}
