import { isMapping, valueAt } from '@exgen/files';
import type { RawSpan } from './span.ts';

/** Of one export, also after unzipping. */
export const MAX_EXPORT_BYTES = 16 * 2 ** 20;

const DEEPEST_VALUE = 8;

/** The spans of an export in OTLP/JSON. It throws on one that it cannot read, since passing it over would lose usage. */
export function* readSpans(request: unknown): Generator<RawSpan> {
  for (const resource of listAt(request, 'resourceSpans'))
    for (const scope of listAt(resource, 'scopeSpans')) for (const span of listAt(scope, 'spans')) yield readSpan(span);
}

function readSpan(span: unknown): RawSpan {
  const [traceId, spanId] = [idAt(span, 'traceId', 16), idAt(span, 'spanId', 8)];
  if (!traceId || !spanId) throw new Error('A span has no valid traceId or spanId.');
  const code = valueAt(span, ['status', 'code']);
  return {
    traceId,
    spanId,
    parentSpanId: idAt(span, 'parentSpanId', 8),
    hasFailed: code === 2 || code === 'STATUS_CODE_ERROR',
    attributes: new Map(readPairs(listAt(span, 'attributes'), 0)),
  };
}

function listAt(owner: unknown, key: string): unknown[] {
  const list = isMapping(owner) ? (owner[key] ?? []) : undefined;
  if (!Array.isArray(list)) throw new Error(`"${key}" is not where OTLP has it, or is not a list.`);
  return list;
}

/** OTLP/JSON writes ids in hex, and the plain JSON form of protobuf in base64. */
function idAt(span: unknown, key: string, size: number): string | null {
  const text = valueAt(span, [key]);
  if (typeof text !== 'string') return null;
  const bytes = Buffer.from(text, text.length === 2 * size ? 'hex' : 'base64');
  return bytes.length === size && bytes.some((byte) => byte !== 0) ? bytes.toString('hex') : null;
}

function readPairs(list: unknown[], depth: number): [string, unknown][] {
  return list.filter(isMapping).map(({ key, value }) => [typeof key === 'string' ? key : '', plain(value, depth)]);
}

function plain(value: unknown, depth: number): unknown {
  if (!isMapping(value) || depth > DEEPEST_VALUE) return undefined;
  if (value.arrayValue) return listAt(value.arrayValue, 'values').map((each) => plain(each, depth + 1));
  if (value.kvlistValue) return Object.fromEntries(readPairs(listAt(value.kvlistValue, 'values'), depth + 1));
  return value.stringValue ?? value.intValue ?? value.doubleValue ?? value.boolValue;
}
