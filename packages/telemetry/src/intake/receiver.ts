import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { parseJson } from '@exgen/files';
import { ExgenError, errorCode, messageOf } from '@exgen/protocol';
import protobuf from 'protobufjs';
import { MAX_EXPORT_BYTES, readSpans } from './otlp.ts';
import type { RawSpan } from './span.ts';

const JSON_TYPE = 'application/json';
const PROTOBUF_TYPE = 'application/x-protobuf';
const MAX_BYTES_AT_ONCE = 4 * MAX_EXPORT_BYTES;
const TOO_LARGE = `An export may have ${MAX_EXPORT_BYTES / 2 ** 20} MiB, also after unzipping.`;

const Export = protobuf.parse(readFileSync(join(import.meta.dirname, 'trace.proto'), 'utf8')).root.lookupType('Export');

export interface SpanSink {
  add(span: RawSpan): void;
  /** Spans were sent, and could not be taken. */
  lose(why: string): void;
}

interface Receiver {
  /** For a program on this machine. */
  endpoint: string;
  stop(): Promise<void>;
}

class HttpError extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

/** Receives OTLP/HTTP at `listen`, which is a port or HOST:PORT. */
export function startReceiver(listen: string, sink: SpanSink): Receiver {
  const at = listen.lastIndexOf(':');
  const host = at < 0 ? '127.0.0.1' : listen.slice(0, at);
  const inFlight = { bytes: 0 };
  try {
    const server = Bun.serve({
      hostname: host.replace(/^\[|\]$/g, ''),
      port: Number(listen.slice(at + 1)),
      // Bun would refuse a large body unseen, and a refusal must be known: it is a gap in some trace.
      maxRequestBodySize: Number.MAX_SAFE_INTEGER,
      development: false,
      reusePort: false,
      fetch: (request) => answer(request, sink, inFlight),
    });
    const local = { '0.0.0.0': '127.0.0.1', '[::]': '[::1]' }[host] ?? host;
    return { endpoint: `http://${local}:${server.port}/v1/traces`, stop: () => server.stop(true) };
  } catch (error) {
    const advice = 'Free that address, or name another under traces.listen.';
    throw new ExgenError('environment', `Traces cannot be received at ${listen} (${messageOf(error)}). ${advice}`);
  }
}

async function answer(request: Request, sink: SpanSink, inFlight: { bytes: number }): Promise<Response> {
  if (URL.parse(request.url)?.pathname !== '/v1/traces')
    return new Response('Only /v1/traces is here.', { status: 404 });
  if (request.method !== 'POST') return new Response(null, { status: 405, headers: { allow: 'POST' } });
  try {
    const type = request.headers.get('content-type')?.split(';')[0]?.trim().toLowerCase();
    if (type !== JSON_TYPE && type !== PROTOBUF_TYPE)
      throw new HttpError(415, `Send ${JSON_TYPE} or ${PROTOBUF_TYPE}.`);
    const body = unzip(await readBody(request, inFlight), request.headers.get('content-encoding'));
    for (const span of readSpans(type === JSON_TYPE ? fromJson(body) : fromProtobuf(body))) sink.add(span);
    return new Response(type === JSON_TYPE ? '{}' : '', { headers: { 'content-type': type } });
  } catch (error) {
    sink.lose(`The receiver refused an export. ${messageOf(error)}`);
    // The rest of the body may be unread, so the connection is of no more use.
    const headers = { connection: 'close' };
    return new Response(messageOf(error), { status: error instanceof HttpError ? error.status : 400, headers });
  }
}

async function readBody(request: Request, inFlight: { bytes: number }): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  try {
    for await (const chunk of request.body ?? []) {
      size += chunk.length;
      inFlight.bytes += chunk.length;
      if (size > MAX_EXPORT_BYTES) throw new HttpError(413, TOO_LARGE);
      if (inFlight.bytes > MAX_BYTES_AT_ONCE) throw new HttpError(503, 'Too much is being sent at once.');
      chunks.push(chunk);
    }
    return Buffer.concat(chunks);
  } finally {
    inFlight.bytes -= size;
  }
}

function unzip(body: Buffer, encoding: string | null): Buffer {
  if (!encoding || encoding === 'identity') return body;
  if (encoding.toLowerCase() !== 'gzip') throw new HttpError(415, 'Only gzip can be unzipped.');
  try {
    return gunzipSync(body, { maxOutputLength: MAX_EXPORT_BYTES });
  } catch (error) {
    throw errorCode(error) === 'ERR_BUFFER_TOO_LARGE' ? new HttpError(413, TOO_LARGE) : new Error('It is not gzip.');
  }
}

/** The parser's own message would quote the body. */
function fromJson(body: Buffer): unknown {
  const value = parseJson(body.toString());
  if (value === undefined) throw new Error('It is not JSON.');
  return value;
}

function fromProtobuf(body: Buffer): unknown {
  try {
    return Export.toObject(Export.decode(body), { longs: String, bytes: String });
  } catch {
    throw new Error('It is not OTLP in protobuf.');
  }
}
