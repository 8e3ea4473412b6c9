import { type ComparedPair, count, formatPercent, type Gate, listSome, type RunComparison } from '@exgen/protocol';
import { namePair } from './sentences.ts';
import { SIDES } from './side.ts';

export interface CompareOptions {
  failOnRegression?: boolean;
  /** A difference of rates: 0.05 is five percentage points. */
  maxDrop?: number;
  /** The user has chosen these pairs, so no other system is missed. */
  systems?: readonly string[];
  /** Cases that the later side lacks, or has in another form, are not missed. */
  commonCases?: boolean;
}

type Ungated = Omit<RunComparison, 'gate'>;

/** Null unless a gate is asked for. `couldBeWorse` and `cached`, the attempts that are no fresh sample, have an entry for each pair. */
export function decideGate(
  comparison: Ungated,
  couldBeWorse: readonly boolean[],
  cached: readonly number[],
  options: CompareOptions,
): Gate | null {
  const { failOnRegression = false, maxDrop } = options;
  if (!failOnRegression && maxDrop === undefined) return null;
  const { pairs } = comparison;
  // One division of whole numbers gives the same float as the decimal that it equals; a difference of rates may not.
  const isTooLow = ({ before }: ComparedPair, successes: number): boolean =>
    maxDrop !== undefined && (before.successes - successes) / before.planned > maxDrop;
  const allowed = `the ${Number(((maxDrop ?? 0) * 100).toPrecision(12))} points of --max-drop`;

  const regressions = pairs.flatMap((pair) => {
    const { before, after } = pair;
    const bound = after.missing > 0 ? ', even had its missing results succeeded' : '';
    return [
      failOnRegression && pair.change === 'worse' && `${namePair(pair)} got worse${bound}.`,
      isTooLow(pair, after.successes + after.missing) &&
        `${namePair(pair)} fell from ${formatPercent(before.rate)} to ${formatPercent(after.rate)}: by more than ${allowed}${bound}.`,
    ].filter((text) => text !== false);
  });
  const warnings = pairs.flatMap((pair, at) => {
    const lead = `Even if every attempt had failed, ${namePair(pair)}`;
    const solved = `${count(pair.cases, 'case')} at a rate of ${formatPercent(pair.before.rate)}`;
    return [
      failOnRegression &&
        !couldBeWorse[at] &&
        `${lead} would pass --fail-on-regression: ${solved} can show no significant drop. Add cases, or use --max-drop.`,
      maxDrop !== undefined &&
        !isTooLow(pair, 0) &&
        `${lead} would not fall by more than ${allowed}: its rate was ${formatPercent(pair.before.rate)}.`,
    ].filter((text) => text !== false);
  });
  const stale = pairs.flatMap((pair, at) =>
    cached[at]
      ? `${namePair(pair)} has ${count(cached[at], 'attempt')} with a cached reply, so nothing was measured again there. Run it with "cache: false".`
      : [],
  );
  const gaps = [...findGaps(comparison, options), ...stale];
  return {
    status: regressions.length > 0 ? 'regression' : gaps.length > 0 ? 'incomplete' : 'passed',
    fail_on_regression: failOnRegression,
    max_drop: maxDrop ?? null,
    regressions,
    gaps,
    warnings,
  };
}

function findGaps({ pairs, systems, cases }: Ungated, options: CompareOptions): string[] {
  const lost = [...cases.only_before, ...cases.changed];
  return [
    ...pairs.flatMap((pair) =>
      SIDES.filter((side) => pair[side].missing > 0).map(
        (side) =>
          `${pair[side].id} has ${count(pair[side].missing, 'missing result')} ${side}. "exgen status" on that run says how to continue.`,
      ),
    ),
    !options.systems &&
      systems.only_before.length > 0 &&
      `There is no result after for ${listSome(systems.only_before)}. If that is meant, name the pairs with --systems.`,
    !options.commonCases &&
      lost.length > 0 &&
      `${count(lost.length, 'earlier case is', 'earlier cases are')} gone or changed: ${listSome(lost)}. If that is meant, pass --common-cases.`,
    pairs.length === 0 && 'Every case has a reused attempt, so nothing was measured again. Run without --reuse.',
  ].filter((text) => text !== false);
}
