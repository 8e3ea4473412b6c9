import { type HrTime, SpanStatusCode } from '@opentelemetry/api';
import type { SpanProcessor } from '@opentelemetry/sdk-trace-node';
import type { Sinks } from './trace.ts';

/** Writes each span as one line of JSON, the moment that it ends. */
export function lineWriter({ spans, intake }: Sinks): SpanProcessor {
  const toMs = ([seconds, nanos]: HrTime): number => seconds * 1000 + nanos / 1e6;
  return {
    onEnd(span) {
      const { traceId, spanId } = span.spanContext();
      const parentSpanId = span.parentSpanContext?.spanId ?? null;
      const hasFailed = span.status.code === SpanStatusCode.ERROR;
      const line = {
        name: span.name,
        trace_id: traceId,
        span_id: spanId,
        parent_span_id: parentSpanId,
        started_at: new Date(toMs(span.startTime)).toISOString(),
        duration_ms: Math.round(toMs(span.duration)),
        error: hasFailed ? span.status.message : null,
        attributes: span.attributes,
      };
      spans(`${JSON.stringify(line)}\n`);
      // The span of a try does not show that its system sent anything.
      if ('gen_ai.operation.name' in span.attributes)
        intake?.({ traceId, spanId, parentSpanId, hasFailed, attributes: new Map(Object.entries(span.attributes)) });
    },
    onStart() {},
    forceFlush: async () => {},
    shutdown: async () => {},
  };
}
