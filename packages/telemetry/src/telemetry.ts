import { messageOf, VERSION } from '@exgen/protocol';
import { type Attributes, type Context, ROOT_CONTEXT, SpanStatusCode, type Tracer, trace } from '@opentelemetry/api';
import { AlwaysOnSampler, NodeTracerProvider, SimpleSpanProcessor } from '@opentelemetry/sdk-trace-node';
import pino, { type Logger } from 'pino';
import { lineExporter } from './span-lines.ts';

/** Each takes whole lines of JSON. */
export interface Sinks {
  log(line: string): void;
  spans(line: string): void;
}

/** One span, and a log whose lines name it. */
export interface Trace {
  log: Logger;
  /** For the `TRACEPARENT` of a child process. */
  traceparent: string;
  set(attributes: Attributes): void;
  child<T>(name: string, attributes: Attributes, work: (trace: Trace) => Promise<T>): Promise<T>;
}

/** Does `work` in a new trace, whose root span is `name`. */
export async function withTelemetry<T>(
  sinks: Sinks,
  name: string,
  attributes: Attributes,
  work: (trace: Trace) => Promise<T>,
): Promise<T> {
  const provider = new NodeTracerProvider({
    sampler: new AlwaysOnSampler(),
    spanProcessors: [new SimpleSpanProcessor(lineExporter(sinks.spans))],
  });
  const options = {
    base: null,
    timestamp: pino.stdTimeFunctions.isoTime,
    formatters: { level: (level: string) => ({ level }) },
  };
  const root = {
    tracer: provider.getTracer('exgen', VERSION),
    logger: pino(options, { write: sinks.log }),
    context: ROOT_CONTEXT,
  };
  try {
    return await inSpan(root, name, attributes, work);
  } finally {
    await provider.shutdown();
  }
}

// Parents are passed by hand, so that nothing global is registered in a program that imports exgen.
async function inSpan<T>(
  { tracer, logger, context }: { tracer: Tracer; logger: Logger; context: Context },
  name: string,
  attributes: Attributes,
  work: (trace: Trace) => Promise<T>,
): Promise<T> {
  const span = tracer.startSpan(name, { attributes }, context);
  const { traceId, spanId } = span.spanContext();
  const log = logger.child({ trace_id: traceId, span_id: spanId, ...attributes });
  try {
    return await work({
      log,
      traceparent: `00-${traceId}-${spanId}-01`,
      set: (more) => void span.setAttributes(more),
      child: (...args) => inSpan({ tracer, logger, context: trace.setSpan(context, span) }, ...args),
    });
  } catch (error) {
    span.setStatus({ code: SpanStatusCode.ERROR, message: messageOf(error) });
    log.error(messageOf(error));
    throw error;
  } finally {
    span.end();
  }
}
