import { parseJson, valueAt } from '@exgen/files';
import type { TRACED_COUNTS, TRACED_NAMES } from '@exgen/protocol';

export interface RawSpan {
  traceId: string;
  spanId: string;
  parentSpanId: string | null;
  hasFailed: boolean;
  attributes: ReadonlyMap<string, unknown>;
}

/** What a span says of the model call that it stands for. */
export type TracedCall = Record<(typeof TRACED_COUNTS)[number], number | null> &
  Record<(typeof TRACED_NAMES)[number], string | null> & { hasFailed: boolean };

/** All that is kept of a span. It is small, and has no prompt. */
export interface StoredSpan {
  id: string;
  parent: string | null;
  /** A hash of each attribute, by which it can be found. */
  hashes: BigUint64Array;
  call: TracedCall | null;
}

const MODEL_CALLS: unknown[] = ['chat', 'text_completion', 'generate_content'];
const MAX_ATTRIBUTES = 128;
const LONGEST_NAME = 512;

export function toStoredSpan(span: RawSpan): StoredSpan {
  const scalars = [...span.attributes].filter(([, value]) => ['string', 'number', 'boolean'].includes(typeof value));
  return {
    id: span.spanId,
    parent: span.parentSpanId,
    hashes: BigUint64Array.from(scalars.slice(0, MAX_ATTRIBUTES), ([key, value]) => attributeHash(key, value)),
    call: MODEL_CALLS.includes(span.attributes.get('gen_ai.operation.name')) ? readCall(span) : null,
  };
}

/** By the text of the value, since some systems send every value as a string. */
export function attributeHash(key: string, value: unknown): bigint {
  return Bun.hash.wyhash(`${key}\0${value}`);
}

function readCall({ attributes, hasFailed }: RawSpan): TracedCall {
  // Later names are those of earlier versions of the conventions.
  const tokens = (...names: string[]): number | null =>
    names.map((name) => toCount(attributes.get(`gen_ai.usage.${name}`))).find((amount) => amount !== null) ?? null;
  const name = (key: string): string | null => {
    const value = attributes.get(key);
    return typeof value === 'string' && value !== '' && value.length <= LONGEST_NAME ? value : null;
  };
  return {
    hasFailed: hasFailed || attributes.has('error.type'),
    model_calls: 1,
    input_tokens: tokens('input_tokens', 'prompt_tokens'),
    output_tokens: tokens('output_tokens', 'completion_tokens'),
    cached_input_tokens: tokens('cache_read.input_tokens', 'cache_read_input_tokens'),
    tool_calls: countToolCalls(attributes),
    models: name('gen_ai.response.model'),
    response_ids: name('gen_ai.response.id'),
  };
}

function toCount(value: unknown): number | null {
  const amount = typeof value === 'string' && /^\d{1,12}$/.test(value) ? Number(value) : value;
  return typeof amount === 'number' && Number.isInteger(amount) && amount >= 0 && amount < 1e12 ? amount : null;
}

/** Only in the output: the input repeats the tool calls of earlier turns. */
function countToolCalls(attributes: RawSpan['attributes']): number | null {
  const isCut = [...attributes].some(
    ([key, value]) => key.endsWith('gen_ai.content.complete') && (value === false || value === 'false'),
  );
  const value = attributes.get('gen_ai.output.messages');
  const messages = typeof value === 'string' ? parseJson(value) : value;
  if (isCut || !Array.isArray(messages) || messages.length === 0) return null;
  const parts = messages.map((message) => valueAt(message, ['parts']));
  if (!parts.every(Array.isArray)) return null;
  return parts.flat().filter((part) => valueAt(part, ['type']) === 'tool_call').length;
}
