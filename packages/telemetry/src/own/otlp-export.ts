import { messageOf, VERSION } from '@exgen/protocol';
import { JsonTraceSerializer, ProtobufTraceSerializer } from '@opentelemetry/otlp-transformer';
import {
  defaultResource,
  detectResources,
  envDetector,
  type Resource,
  resourceFromAttributes,
} from '@opentelemetry/resources';
import { BatchSpanProcessor, type ReadableSpan, type SpanProcessor } from '@opentelemetry/sdk-trace-node';
import type { ExportTarget } from './export-target.ts';

/** How long the end of a stage waits for a collector that does not answer. */
const LAST_WAIT_MS = 1000;
const EXPORTED = 0;

export interface Exporting {
  resource: Resource;
  processor: SpanProcessor;
  /** Never rejects, and leaves nothing pending. */
  close(): Promise<void>;
}

/** The SDK's exporters cannot be stopped while they retry, and would hold the process for as long. This one can. */
export function otlpExport(target: ExportTarget, warn: (message: string) => void): Exporting {
  const closed = new AbortController();
  let hasWarned = false;
  const lose = (error: unknown): void => {
    const why = closed.signal.aborted ? 'It did not answer in time.' : messageOf(error);
    if (!hasWarned) warn(`Some spans did not reach ${new URL(target.url).host}; logs/spans.jsonl has them. ${why}`);
    hasWarned = true;
  };
  const pending = new Set<Promise<unknown>>();
  const processor = new BatchSpanProcessor({
    export(spans, done) {
      const sent = post(target, spans, closed.signal)
        .catch(lose)
        .then(() => {
          pending.delete(sent);
          done({ code: EXPORTED });
        });
      pending.add(sent);
    },
    // A batch that is under way is no longer the processor's to wait for.
    shutdown: async () => void (await Promise.all(pending)),
  });
  return {
    resource: defaultResource()
      .merge(resourceFromAttributes({ 'service.name': 'exgen', 'service.version': VERSION }))
      .merge(detectResources({ detectors: [envDetector] })),
    processor,
    async close() {
      const timer = setTimeout(() => closed.abort(), LAST_WAIT_MS);
      await processor.shutdown().catch(lose);
      clearTimeout(timer);
    },
  };
}

async function post(target: ExportTarget, spans: ReadableSpan[], stop: AbortSignal): Promise<void> {
  const isJson = target.protocol === 'http/json';
  const bytes = new Uint8Array((isJson ? JsonTraceSerializer : ProtobufTraceSerializer).serializeRequest(spans) ?? []);
  const headers = new Headers(target.headers);
  headers.set('content-type', isJson ? 'application/json' : 'application/x-protobuf');
  if (target.gzip) headers.set('content-encoding', 'gzip');
  const response = await fetch(target.url, {
    method: 'POST',
    headers,
    body: target.gzip ? Bun.gzipSync(bytes) : bytes,
    redirect: 'manual',
    signal: AbortSignal.any([stop, AbortSignal.timeout(target.timeoutMs)]),
  });
  await response.body?.cancel();
  if (!response.ok) throw new Error(`It answered ${response.status}.`);
}
