import { parseJson, valueAt } from '@exgen/files';
import { USAGE_FIELDS, type Usage } from '@exgen/protocol';
import type { Answer, Failure, Reply } from './answer.ts';
import { retryAfterMs } from './retry-after.ts';

const MAX_QUOTED = 500;

const anyOf = (...patterns: RegExp[]): RegExp => new RegExp(patterns.map(({ source }) => source).join('|'), 'i');

// Not the bare word "quota": some providers use it for a limit per minute.
const SPENT = anyOf(
  /insufficient[_ ](quota|balance|credits?|funds)|billing_(hard_limit|not_active)|credit[_ ]balance/,
  /(spend|spending|usage)[_ ]limit|key limit exceeded/,
);
const FILTERED =
  /content[_ ](filter|management policy)|policy_violation|(bio|cyber)_policy|invalid_prompt|content exists risk|requires moderation|data_?inspection_?failed/i;
const CUT_OFF = /output limit was reached|max completion tokens reached|token repeat limit|context shift is disabled/i;
const UNPARSABLE = anyOf(
  // llama.cpp, and Ollama in front of it
  /failed to parse input at pos|model produced output that does not match|error parsing tool call/,
  // OpenAI and Groq
  /model produced invalid content|invalid_model_output|output_parse_failed|tool_use_failed|json_validate_failed/,
  // vLLM, for the Harmony format
  /unexpected token \d+ while expecting|unexpected tokens remaining in message header/,
);
/** Ollama's parsers of a reply. In a 400, such words would be about the request. */
const UNPARSABLE_IN_500 = /^(failed to parse (JSON|XML|arguments|function call)|XML syntax error|invalid tool call)/;
const TOO_LONG = /context[_ ](length|size|window|limit)|prompt is too long|maximum model length/i;
const BAD_KEY = /api[_ -]key/i;
const BAD_MODEL = /model_not_found|(invalid|unknown|not a valid) model|model.{0,200}not (found|exist)|is pinned to/i;
const BAD_SETTING =
  /unsupported_(parameter|value)|unknown_parameter|unrecognized request|extra inputs|unknown name|unexpected fields/i;
const BAD_VALUE = /\b(max_(completion_)?tokens|temperature|top_p)\b/;

/** These say that the server takes no request at present, and nothing about this one. */
const UNAVAILABLE: unknown[] = [429, 503, 529];

/** The error in a body. Google puts it in a list, and earlier versions of vLLM give it no key. */
export function findError(body: unknown): unknown {
  const isError = valueAt(body, ['object']) === 'error';
  return valueAt(body, ['error']) || valueAt(body, [0, 'error']) || (isError ? body : undefined);
}

/** Reads an error, with its HTTP status or, without one, from inside a 200. Every provider words them in its own way. */
export function readError(httpStatus: number | undefined, error: unknown, headers?: Headers): Answer {
  const code = `${label(error, 'code')}`;
  const status = httpStatus ?? (/^[45]\d\d$/.test(code) ? Number(code) : undefined);
  // A gateway passes on the provider's own error as text.
  const raw = valueAt(error, ['metadata', 'raw']);
  const inner = typeof raw === 'string' ? (findError(parseJson(raw)) ?? raw) : (findError(raw) ?? raw);
  const errors = inner ? [error, inner] : [error];
  const quote = errors.map(quoteOf).join(': ');
  const labels = errors.flatMap((each) => [label(each, 'code'), label(each, 'type')]);
  const words = [...labels, quote.slice(0, 4 * MAX_QUOTED)].join(' ');
  const message = `The API answered ${status ?? 'with an error'}${quote ? `: ${shorten(quote)}` : '.'}`;
  const failure = (cause: Failure['cause'], advice?: string): Failure => ({
    kind: 'failure',
    cause,
    message: advice ? `${message.replace(/[^.!?]$/, '$&.')} ${advice}` : message,
  });
  const transient = (): Failure => ({
    ...failure('transient'),
    retryAfterMs: retryAfterMs(headers, error, words),
    isOutage: UNAVAILABLE.includes(status),
  });

  // First, since these quote the model's output, which may have any of the other words.
  if (UNPARSABLE.test(words) || (status === 500 && UNPARSABLE_IN_500.test(quote))) return sample('unparsable', quote);
  if (CUT_OFF.test(words)) return sample('truncated', '');
  if (status === 402 || SPENT.test(words)) return failure('setup', 'The quota is spent: top it up, and resume.');
  // Larger than a whole minute's allowance, so no wait helps.
  if (status === 429 && /request too large/i.test(words)) return failure('too-long');
  if (status === 500 && /jinja exception/i.test(words))
    return failure('setup', "The model's chat template refuses the messages: check system_prompt.");
  if (status === 500 && FILTERED.test(words) && !/unavailable|timed out/i.test(words)) return sample('refused', quote);
  if (status && (status >= 500 || [408, 409, 425, 429].includes(status))) return transient();
  if (status && status < 400)
    return failure('setup', 'A key never follows a redirect: put the final address in base_url.');
  if (BAD_SETTING.test(words)) return failure('setup', settingAdvice(words));
  // A provider's filter is part of the system, so what it turns away is a refusal.
  if (FILTERED.test(words)) return sample('refused', quote);
  if (status === 413 || TOO_LONG.test(words)) return failure('too-long');
  if (status === 401 || status === 403 || BAD_KEY.test(words))
    return failure('setup', 'Check the key and api_key_env.');
  if (status === 404 || status === 405 || BAD_MODEL.test(words)) return failure('setup', 'Check model and base_url.');
  // A value that is wrong only beside this prompt must not stop the others.
  if (BAD_VALUE.test(words) && !/prompt|input|messages/i.test(quote)) return failure('setup', 'Check the parameters.');
  return status ? failure('request') : transient();
}

function label(error: unknown, name: string): string {
  const value = valueAt(error, [name]);
  return typeof value === 'object' ? '' : `${value ?? ''}`;
}

function quoteOf(error: unknown): string {
  const said = valueAt(error, ['message']) ?? valueAt(error, ['detail']) ?? error;
  return (typeof said === 'string' ? said : (JSON.stringify(said) ?? '')).replace(/\s+/g, ' ').trim().toWellFormed();
}

function settingAdvice(words: string): string {
  if (words.includes('max_completion_tokens')) return 'Set max_tokens_field to the name that it takes.';
  return /\bseed\b/.test(words) ? 'Set send_seed: false.' : 'Check the parameters.';
}

// At a space, so that no piece of an echoed key is left that masking would miss.
function shorten(quote: string): string {
  return quote.length > MAX_QUOTED ? `${quote.slice(0, quote.lastIndexOf(' ', MAX_QUOTED) + 1)}...` : quote;
}

/** The model has had its turn, so asking again would give it a second one. */
function sample(ending: Reply['ending'], text: string): Reply {
  const unknown = Object.fromEntries(USAGE_FIELDS.map((field) => [field, null])) as Usage;
  return { kind: 'reply', text, reasoning: null, ending, model: null, usage: { ...unknown, model_calls: 1 } };
}
