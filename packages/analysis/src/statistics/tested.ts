import { type DifferenceEstimate, estimateDifference, holm, isClear } from './difference.ts';
import { leastFavourable, type Pair, undoingFilling } from './missing.ts';

/** A difference as reports give it. */
export interface TestedDifference {
  difference: number;
  low: number | null;
  high: number | null;
  p_value: number;
  p_adjusted: number;
}

interface Tested<Own> {
  pair: Own;
  figures: TestedDifference;
  /** The side that is shown to have the higher rate. */
  better: 'a' | 'b' | null;
  /** Only where the figures are clear, and missing results could make them less so. */
  worst?: TestedDifference;
}

/**
 * The one place that decides whether a system is better. The pairs share one correction, which is for `among` tests.
 * A claim must hold as the results are counted, and however the missing ones had turned out.
 */
export function testDifferences<Own extends Pair>(
  pairs: readonly Own[],
  repetitions: number,
  confidence: number,
  among = pairs.length,
): Tested<Own>[] {
  const estimate = ({ a, b }: Pair): DifferenceEstimate => estimateDifference(a, b, repetitions, confidence);
  const adjust = (all: readonly { pValue: number }[]): number[] =>
    holm(
      all.map(({ pValue }) => pValue),
      among,
    );
  const counted = pairs.map((pair) => ({ pair, ...estimate(pair) }));
  const extremes = counted.map((each) => (each.pair.missing ? estimate(leastFavourable(each.pair)) : each));
  // Holm's values grow with every p, so each pair gives its largest. On the way to a reversal, a pair is level.
  const largest = extremes.map(({ difference, pValue }, at) => ({
    pValue: difference * (counted[at]?.difference ?? 0) > 0 ? pValue : 1,
  }));
  const [adjusted, worstAdjusted] = [adjust(counted), adjust(largest)];
  return counted.map(({ pair, ...own }, at) => {
    const [p, worstP] = [adjusted[at] ?? 1, worstAdjusted[at] ?? 1];
    const figures = toFigures(own, p);
    if (!isClear(own.interval, p, confidence)) return { pair, figures, better: null };
    const extreme = extremes[at] ?? own;
    const holds = isClear(extreme.interval, worstP, confidence);
    const undoing = holds ? undoingFilling(pair, repetitions, confidence) : undefined;
    const worst = toFigures(undoing ? estimate(undoing) : extreme, worstP);
    const better = holds && !undoing ? (own.difference > 0 ? 'a' : 'b') : null;
    return { pair, figures, better, ...(!Bun.deepEquals(worst, figures) && { worst }) };
  });
}

function toFigures({ difference, interval, pValue }: DifferenceEstimate, p_adjusted: number): TestedDifference {
  return { difference, low: interval?.low ?? null, high: interval?.high ?? null, p_value: pValue, p_adjusted };
}
