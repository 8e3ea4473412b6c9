import {
  type Agreement,
  type Bounds,
  type ComparedFigure,
  listSome,
  type Reconciliation,
  type RecoverResponse,
  TRACED_COUNTS,
  TRACED_NAMES,
  type TraceObservation,
} from '@exgen/protocol';
import { formatBounds } from './bounds.ts';

/** What a system said of a try. */
export type Report = Pick<RecoverResponse, 'usage' | 'telemetry' | 'cached' | 'continued'>;

/**
 * Compares each reported figure with the trace. A trace with a gap is a lower bound: it can still show that more was
 * used than reported, and never that less was.
 */
export function reconcile(
  { usage, telemetry, cached, continued }: Report,
  observation: TraceObservation,
): Reconciliation {
  // In these two cases, the usage covers calls that another trace contains.
  const gap = cached ? 'cached' : continued && !telemetry?.attributes ? 'continued' : observation.gap;
  const counts = TRACED_COUNTS.flatMap((figure): ComparedFigure[] => {
    const reported = figure === 'tool_calls' ? telemetry?.[figure] : usage?.[figure];
    if (typeof reported !== 'number') return [];
    const seen = observation.counts[figure];
    const traced = seen && gap ? { ...seen, high: null } : seen;
    return [{ figure, status: compare(reported, traced), reported, traced }];
  });
  const names = TRACED_NAMES.flatMap((figure): ComparedFigure[] => {
    if (!telemetry?.[figure]) return [];
    const [reported, observed] = [new Set(telemetry[figure]), observation.names[figure]];
    if (!observed) return [{ figure, status: 'not_observable', reported: reported.size, traced: null }];
    const seen = new Set(observed.seen);
    const isWhole = observed.all && !gap;
    const unmatched = seen.symmetricDifference(reported).size;
    const status = unmatched === 0 ? 'match' : isWhole || !seen.isSubsetOf(reported) ? 'mismatch' : 'not_observable';
    const traced = { low: seen.size, high: isWhole ? seen.size : null };
    return [{ figure, status, reported: reported.size, traced, unmatched }];
  });
  const figures = [...counts, ...names];
  const has = (status: Agreement): boolean => figures.some((each) => each.status === status);
  // With a gap, one figure that happens to agree does not vouch for the others that fall short.
  const fallsShort = gap && figures.some(({ status, traced }) => status === 'not_observable' && traced);
  return {
    status: has('mismatch') ? 'mismatch' : has('match') && !fallsShort ? 'match' : 'not_observable',
    gap,
    figures,
  };
}

function compare(reported: number, traced: Bounds | null): Agreement {
  if (!traced) return 'not_observable';
  if (reported < traced.low) return 'mismatch';
  if (traced.high === null) return reported === traced.low ? 'match' : 'not_observable';
  return reported > traced.high ? 'mismatch' : 'match';
}

/** Whether spans that are still on their way could make up what the trace lacks. */
export function expectsMoreSpans({ gap, figures }: Reconciliation): boolean {
  if (gap === 'no-trace' || gap === 'unfinished') return true;
  return figures.some(
    ({ figure, reported, traced }) =>
      (traced || figure === 'model_calls') && reported > (traced?.high ?? traced?.low ?? 0),
  );
}

export function describeFigure({ figure, reported, traced, unmatched }: ComparedFigure): string {
  const both = `${figure}: ${reported.toLocaleString('en-US')} reported, ${traced ? `${formatBounds(traced)} in the trace` : 'not observable'}`;
  return unmatched ? `${both}, ${unmatched} on one side only` : both;
}

/** Both sides of each figure that disagrees. It contains only numbers, so it may be published. */
export function describeMismatch({ figures }: Reconciliation): string | null {
  const differing = figures.filter(({ status }) => status === 'mismatch');
  return differing.map(describeFigure).join('; ') || null;
}

/** The same with the names that differ. Private evidence. */
export function explainMismatch(report: Report, observation: TraceObservation): string {
  const reconciliation = reconcile(report, observation);
  const differs = (name: string): boolean =>
    reconciliation.figures.some(({ figure, status }) => figure === name && status === 'mismatch');
  const names = TRACED_NAMES.filter(differs).flatMap((figure) => {
    const [reported, seen] = [new Set(report.telemetry?.[figure]), new Set(observation.names[figure]?.seen)];
    return Object.entries({ reported: reported.difference(seen), 'in the trace': seen.difference(reported) })
      .filter(([, only]) => only.size > 0)
      .map(([side, only]) => ` Only ${side}: ${listSome([...only])}.`);
  });
  return `${describeMismatch(reconciliation)}.${names.join('')}`;
}

export const GAP_MEANINGS: Record<NonNullable<Reconciliation['gap']>, string> = {
  'no-trace': 'no trace of it came in time',
  'spans-lost': 'exgen may have missed some of its spans',
  unfinished: 'its trace was still not whole when the wait ended',
  cached: 'a reply came from a cache',
  continued: "it went on with an earlier try's work",
};
