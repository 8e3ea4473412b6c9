import { type Bounds, TRACED_COUNTS, TRACED_NAMES, type TraceGap, type TraceObservation } from '@exgen/protocol';
import { attributeHash, type StoredSpan, type TracedCall } from './span.ts';
import type { SpanStore, StoredTrace } from './store.ts';

/** What a try's spans are found by. */
export interface TraceQuery {
  /** One for each call of the adapter. Each names a trace that belongs to this try alone. */
  traceparents: readonly string[];
  attributes?: Readonly<Record<string, unknown>> | null;
  /** When its first span can have been sent, by `Date.now`. */
  since: number;
}

/** `changedAt`: when its last new span came. */
export function observeTry(store: SpanStore, query: TraceQuery): { observation: TraceObservation; changedAt: number } {
  const hashes = Object.entries(query.attributes ?? {}).map(([key, value]) => attributeHash(key, value));
  const isNamed = (span: StoredSpan): boolean =>
    hashes.length > 0 && hashes.every((hash) => span.hashes.includes(hash));
  const ours = new Map(query.traceparents.map((text) => text.split('-').slice(1, 3) as [string, string]));
  const named =
    hashes.length === 0 ? [] : [...store.traces.values()].filter(({ spans }) => spans.values().some(isNamed));
  const traces = [...new Set([...named, ...[...ours.keys()].flatMap((id) => store.traces.get(id) ?? [])])];
  const tryIds = new Set(ours.values());
  // A collector's file may contain exgen's own span of the try, which says nothing of the system.
  const own = ({ spans }: StoredTrace): StoredSpan[] => [...spans.values()].filter(({ id }) => !tryIds.has(id));
  const spans = traces.flatMap(own).length;
  // A parent ends after its children, so a span without its parent shows that more is to come.
  const lacksParent = traces.some((trace) =>
    own(trace).some(
      (span) => span.parent && !trace.spans.has(span.parent) && !tryIds.has(span.parent) && !isNamed(span),
    ),
  );
  const isUnfinished = lacksParent || (hashes.length > 0 && named.length === 0);
  const gap: TraceGap | null =
    spans === 0 ? 'no-trace' : isUnfinished ? 'unfinished' : store.lostAt > query.since ? 'spans-lost' : null;
  return {
    observation: { spans, gap, ...measure(traces.flatMap(callsIn)) },
    changedAt: traces.reduce((latest, { changedAt }) => Math.max(latest, changedAt), 0),
  };
}

/** A system may or may not count a call that failed, or one that only wraps another and repeats its usage. */
type Counted = TracedCall & { isCertain: boolean };

function callsIn({ spans }: StoredTrace): Counted[] {
  const above = new Set<string>();
  for (const span of spans.values()) {
    let parent = span.call && span.parent;
    // Stopping at a span that was met before also ends a cycle.
    for (; parent && !above.has(parent); parent = spans.get(parent)?.parent ?? null) above.add(parent);
  }
  return [...spans.values()].flatMap(({ id, call }) =>
    call ? { ...call, isCertain: !call.hasFailed && !above.has(id) } : [],
  );
}

function measure(calls: readonly Counted[]): Pick<TraceObservation, 'counts' | 'names'> {
  const certain = calls.filter(({ isCertain }) => isCertain);
  const answered = calls.filter(({ hasFailed }) => !hasFailed);
  const count = (figure: (typeof TRACED_COUNTS)[number]): Bounds | null => {
    const total = (some: readonly TracedCall[]): number => some.reduce((sum, call) => sum + (call[figure] ?? 0), 0);
    if (calls.every((call) => call[figure] === null)) return null;
    return { low: total(certain), high: certain.some((call) => call[figure] === null) ? null : total(calls) };
  };
  const names = (figure: (typeof TRACED_NAMES)[number]): TraceObservation['names']['models'] => {
    const seen = [...new Set(answered.flatMap((call) => call[figure] ?? []))].sort();
    const all = certain.every((call) => call[figure] !== null) && answered.length === calls.length;
    return seen.length === 0 ? null : { seen, all };
  };
  return {
    counts: Object.fromEntries(TRACED_COUNTS.map((figure) => [figure, count(figure)])) as TraceObservation['counts'],
    names: Object.fromEntries(TRACED_NAMES.map((figure) => [figure, names(figure)])) as TraceObservation['names'],
  };
}
