import { type HrTime, SpanStatusCode } from '@opentelemetry/api';
import type { SpanExporter } from '@opentelemetry/sdk-trace-node';

const EXPORT_SUCCESS = 0;

/** Writes each span as one line of JSON. */
export function lineExporter(write: (line: string) => void): SpanExporter {
  const toMs = ([seconds, nanos]: HrTime): number => seconds * 1000 + nanos / 1e6;
  return {
    export(spans, done) {
      for (const span of spans) {
        const line = {
          name: span.name,
          trace_id: span.spanContext().traceId,
          span_id: span.spanContext().spanId,
          parent_span_id: span.parentSpanContext?.spanId ?? null,
          started_at: new Date(toMs(span.startTime)).toISOString(),
          duration_ms: Math.round(toMs(span.duration)),
          error: span.status.code === SpanStatusCode.ERROR ? span.status.message : null,
          attributes: span.attributes,
        };
        write(`${JSON.stringify(line)}\n`);
      }
      done({ code: EXPORT_SUCCESS });
    },
    shutdown: async () => {},
  };
}
