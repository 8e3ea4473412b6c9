import { type RawSpan, type StoredSpan, toStoredSpan } from './span.ts';

const MAX_SPANS = 100_000;

export interface StoredTrace {
  /** By id, so that a span which comes twice counts once. */
  spans: Map<string, StoredSpan>;
  changedAt: number;
}

/** The spans that have come. When it is full, the trace that has been quiet for longest goes. Times are of `Date.now`. */
export class SpanStore {
  /** Spans that were sent before this time may be missing. */
  lostAt = 0;
  /** In the order of their last change. */
  readonly traces = new Map<string, StoredTrace>();
  readonly #most: number;
  #size = 0;

  constructor(most = MAX_SPANS) {
    this.#most = most;
  }

  add(raw: RawSpan): void {
    const spans = this.traces.get(raw.traceId)?.spans ?? new Map<string, StoredSpan>();
    if (spans.has(raw.spanId)) return;
    spans.set(raw.spanId, toStoredSpan(raw));
    this.traces.delete(raw.traceId);
    this.traces.set(raw.traceId, { spans, changedAt: Date.now() });
    if (++this.#size <= this.#most) return;
    const [id, oldest] = this.traces.entries().next().value as [string, StoredTrace];
    this.traces.delete(id);
    this.#size -= oldest.spans.size;
    this.noteLoss(oldest.changedAt);
  }

  noteLoss(at = Date.now()): void {
    this.lostAt = Math.max(this.lostAt, at);
  }
}
