import { messageOf, VERSION } from '@exgen/protocol';
import { type Attributes, ROOT_CONTEXT, type SpanContext, SpanKind, SpanStatusCode, trace } from '@opentelemetry/api';
import { defaultResource, detectResources, envDetector, resourceFromAttributes } from '@opentelemetry/resources';
import { AlwaysOnSampler, NodeTracerProvider } from '@opentelemetry/sdk-trace-node';
import pino from 'pino';
import { exportTo, findCollector } from './collector.ts';
import { lineWriter } from './span-lines.ts';
import { currentTrace, type Sinks, type SpanOptions, type Trace, type Work } from './trace.ts';

/** Does `work` in a new trace. Spans and log lines go to the sinks, and spans also to a collector if one is named. */
export async function record<T>(sinks: Sinks, name: string, attributes: Attributes, work: Work<T>): Promise<T> {
  const { mask } = sinks;
  const collector = findCollector(process.env, sinks.warn);
  const exporting = collector && (await exportTo(collector, sinks.warn));
  const provider = new NodeTracerProvider({
    sampler: new AlwaysOnSampler(),
    resource: defaultResource()
      .merge(resourceFromAttributes({ 'service.name': 'exgen', 'service.version': VERSION }))
      .merge(detectResources({ detectors: [envDetector] })),
    spanProcessors: [lineWriter(sinks), ...(exporting ? [exporting.processor] : [])],
  });
  const tracer = provider.getTracer('exgen', VERSION);
  const logger = pino(
    { base: null, timestamp: pino.stdTimeFunctions.isoTime, formatters: { level: (level) => ({ level }) } },
    { write: (line) => sinks.log(mask.text(line)) },
  );

  async function inSpan<R>(
    name: string,
    attributes: Attributes,
    work: Work<R>,
    { parent, isClient, isRoot }: SpanOptions & { parent?: SpanContext } = {},
  ): Promise<R> {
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
    const own: Trace = {
      log: logger.child({ trace_id: ids.traceId, span_id: ids.spanId, ...attributes }),
      id: ids.traceId,
      traceparent: `00-${ids.traceId}-${ids.spanId}-01`,
      set: (more) => void span.setAttributes(mask.value(more)),
      fail: (message) => void span.setStatus({ code: SpanStatusCode.ERROR, message: mask.text(message) }),
      child: (name, attributes, inner, options) => inSpan(name, attributes, inner, { ...options, parent: ids }),
    };
    try {
      return await currentTrace.run(own, work, own);
    } catch (error) {
      own.fail(messageOf(error));
      own.log.error(messageOf(error));
      throw error;
    } finally {
      span.end();
    }
  }

  return inSpan(name, attributes, work).finally(() => exporting?.close());
}
