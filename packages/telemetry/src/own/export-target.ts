export interface ExportTarget {
  url: string;
  protocol: 'http/protobuf' | 'http/json';
  headers: Headers;
  gzip: boolean;
  timeoutMs: number;
}

type Env = Readonly<Record<string, string | undefined>>;

/** Where the standard OTEL_* variables ask spans to go. Unlike in the SDK, nothing is sent when none is set. */
export function exportTarget(env: Env, warn: (message: string) => void): ExportTarget | undefined {
  const read = (name: string): string | undefined => env[`OTEL_${name}`]?.trim() || undefined;
  const setting = (name: string): string | undefined =>
    read(`EXPORTER_OTLP_TRACES_${name}`) ?? read(`EXPORTER_OTLP_${name}`);
  const refuse = (why: string): undefined => void warn(`Spans are not exported: ${why}`);
  const exporters = read('TRACES_EXPORTER')
    ?.toLowerCase()
    .split(/\s*,\s*/);
  const isAsked = exporters ? exporters.includes('otlp') : setting('ENDPOINT') !== undefined;
  if (!isAsked || read('SDK_DISABLED')?.toLowerCase() === 'true') return undefined;

  const base = read('EXPORTER_OTLP_ENDPOINT') ?? 'http://localhost:4318';
  const url = read('EXPORTER_OTLP_TRACES_ENDPOINT') ?? `${base.replace(/\/$/, '')}/v1/traces`;
  if (!/^https?:$/.test(URL.parse(url)?.protocol ?? ''))
    return refuse('the OTLP endpoint is no address that starts with http:// or https://.');
  const protocol = setting('PROTOCOL') ?? 'http/protobuf';
  if (protocol !== 'http/protobuf' && protocol !== 'http/json')
    return refuse(`exgen speaks http/protobuf and http/json, and the OTLP protocol is set to ${protocol}.`);
  const headers = parseHeaders([read('EXPORTER_OTLP_HEADERS'), read('EXPORTER_OTLP_TRACES_HEADERS')].join(','));
  // Headers hold keys, so the message does not quote them.
  if (!headers) return refuse('the OTLP headers are not a list of name=value, separated by commas.');
  const timeout = Number(setting('TIMEOUT'));
  const timeoutMs = Number.isSafeInteger(timeout) && timeout > 0 ? timeout : 10_000;
  return { url, protocol, headers, gzip: setting('COMPRESSION') === 'gzip', timeoutMs };
}

function parseHeaders(list: string): Headers | undefined {
  const headers = new Headers();
  try {
    for (const pair of list.split(',').filter((each) => each.trim() !== '')) {
      const at = pair.indexOf('=');
      if (at < 0) return undefined;
      headers.set(pair.slice(0, at).trim(), decodeURIComponent(pair.slice(at + 1).trim()));
    }
    return headers;
  } catch {
    return undefined;
  }
}
