import type { AgentOptions } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '@exgen/protocol';
import { BatchSpanProcessor, type SpanProcessor } from '@opentelemetry/sdk-trace-node';

/** How long the end of a stage waits for a collector. The exporter retries a refused connection for longer than this. */
const LAST_WAIT_MS = 1000;

const EXPORTERS = {
  'http/protobuf': () => import('@opentelemetry/exporter-trace-otlp-proto'),
  'http/json': () => import('@opentelemetry/exporter-trace-otlp-http'),
};

type Collector = { url: string; protocol: keyof typeof EXPORTERS };
type Warn = (message: string) => void;

/** Where the standard OTEL_* variables ask spans to go. Unlike in the SDK, nothing is sent when none is set. */
export function findCollector(env: NodeJS.ProcessEnv, warn: Warn): Collector | undefined {
  const read = (name: string): string | undefined => env[`OTEL_${name}`]?.trim() || undefined;
  const [own, base] = [read('EXPORTER_OTLP_TRACES_ENDPOINT'), read('EXPORTER_OTLP_ENDPOINT')];
  const isAsked = read('TRACES_EXPORTER')?.toLowerCase().includes('otlp') ?? (own || base);
  if (!isAsked || read('SDK_DISABLED')?.toLowerCase() === 'true') return undefined;
  const url = own ?? `${(base ?? 'http://localhost:4318').replace(/\/$/, '')}/v1/traces`;
  const protocol = read('EXPORTER_OTLP_TRACES_PROTOCOL') ?? read('EXPORTER_OTLP_PROTOCOL') ?? 'http/protobuf';
  const refuse = (why: string): undefined => void warn(`Spans are not exported: ${why}`);
  if (!/^https?:$/.test(URL.parse(url)?.protocol ?? ''))
    return refuse('the OTLP endpoint does not start with http:// or https://.');
  if (protocol === 'http/protobuf' || protocol === 'http/json') return { url, protocol };
  return refuse(`exgen speaks http/protobuf and http/json, and the OTLP protocol is set to ${protocol}.`);
}

/** The exporter reads the other OTEL_* variables itself. `close` never rejects. */
export async function exportTo(
  { url, protocol }: Collector,
  warn: Warn,
): Promise<{ processor: SpanProcessor; close(): Promise<void> }> {
  const { OTLPTraceExporter } = await EXPORTERS[protocol]();
  // Aborting closes the exporter's sockets and ends its retries, which would keep the process alive.
  const closed = new AbortController();
  const exporter = new OTLPTraceExporter({ url, httpAgentOptions: { signal: closed.signal } as AgentOptions });
  let hasWarned = false;
  const warnOnce = (why: string): void => {
    if (!hasWarned) warn(`Some spans did not reach ${new URL(url).host}; logs/spans.jsonl has them. ${why}`);
    hasWarned = true;
  };
  const processor = new BatchSpanProcessor({
    export: (spans, done) =>
      exporter.export(spans, ({ error }) => {
        if (error) warnOnce(messageOf(error));
        done({ code: 0 });
      }),
    shutdown: () => exporter.shutdown(),
  });
  return {
    processor,
    async close() {
      const late = sleep(LAST_WAIT_MS, 'It is not running, or did not answer in time.', { signal: closed.signal });
      const why = await Promise.race([processor.shutdown().catch(messageOf), late]);
      if (why) warnOnce(why);
      closed.abort();
    },
  };
}
