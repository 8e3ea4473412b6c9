import { VERSION } from '@exgen/protocol';
import { type Attributes, ROOT_CONTEXT, type SpanContext, SpanKind, SpanStatusCode, trace } from '@opentelemetry/api';
import { AlwaysOnSampler, NodeTracerProvider } from '@opentelemetry/sdk-trace-node';
import pino, { type Logger } from 'pino';
import { exportTarget } from './export-target.ts';
import { lineWriter } from './span-lines.ts';
import type { Sinks } from './telemetry.ts';

export interface SpanOptions {
  /** It calls another service. */
  isClient?: boolean;
  /** It starts a trace of its own, with a link to the span above it. */
  isRoot?: boolean;
}

export interface OpenSpan extends SpanContext {
  log: Logger;
  set(attributes: Attributes): void;
  fail(message: string): void;
  end(): void;
}

export interface Recorder {
  start(name: string, attributes: Attributes, parent?: OpenSpan, options?: SpanOptions): OpenSpan;
  close(): Promise<void>;
}

/** Spans and log lines go to the sinks, and spans also to a collector if the environment names one. */
export async function openRecorder(sinks: Sinks): Promise<Recorder> {
  const { mask } = sinks;
  const target = exportTarget(process.env, sinks.warn);
  const exporting = target && (await import('./otlp-export.ts')).otlpExport(target, sinks.warn);
  const provider = new NodeTracerProvider({
    sampler: new AlwaysOnSampler(),
    resource: exporting?.resource,
    spanProcessors: [lineWriter(sinks), ...(exporting ? [exporting.processor] : [])],
  });
  const tracer = provider.getTracer('exgen', VERSION);
  const logger = pino(
    { base: null, timestamp: pino.stdTimeFunctions.isoTime, formatters: { level: (level) => ({ level }) } },
    { write: (line) => sinks.log(mask.text(line)) },
  );
  return {
    start(name, attributes, parent, { isClient, isRoot } = {}) {
      const span = tracer.startSpan(
        mask.text(name),
        {
          attributes: mask.value(attributes),
          kind: isClient ? SpanKind.CLIENT : SpanKind.INTERNAL,
          links: parent && isRoot ? [{ context: parent }] : [],
        },
        parent && !isRoot ? trace.setSpanContext(ROOT_CONTEXT, parent) : ROOT_CONTEXT,
      );
      const ids = span.spanContext();
      return {
        ...ids,
        log: logger.child({ trace_id: ids.traceId, span_id: ids.spanId, ...attributes }),
        set: (more) => void span.setAttributes(mask.value(more)),
        fail: (message) => void span.setStatus({ code: SpanStatusCode.ERROR, message: mask.text(message) }),
        end: () => span.end(),
      };
    },
    close: () => (exporting ? exporting.close() : Promise.resolve()),
  };
}
