import { valueAt } from '@exgen/files';
import { USAGE_FIELDS, type Usage } from '@exgen/protocol';
import type { Answer, Failure } from './answer.ts';

const MAX_QUOTED = 500;

// Not the bare word "quota": some providers use it for a limit per minute.
const SPENT = /insufficient[_ ](quota|balance|credits?|funds)|billing_(hard_limit|not_active)|credit balance/i;
const FILTERED = /content_filter|content_policy_violation|invalid_prompt|content exists risk|requires moderation/i;
const TOO_LONG = /context[_ ](length|size|window)|prompt is too long|maximum model length/i;
const BAD_KEY = /api[_ -]key/i;
const BAD_MODEL = /model_not_found|(invalid|unknown|not a valid) model|model.{0,200}not (found|exist)|is pinned to/i;
const BAD_SETTING =
  /unsupported_(parameter|value)|unknown_parameter|unrecognized request|extra inputs|unknown name|unexpected fields/i;

/** Reads an error, with its HTTP status or, without one, from inside a 200. Every provider words them in its own way. */
export function readError(httpStatus: number | undefined, error: unknown, headers?: Headers): Answer {
  const field = (name: string): unknown => valueAt(error, [name]);
  const [code, type] = [field('code'), field('type')].map((value) =>
    typeof value === 'object' ? '' : `${value ?? ''}`,
  );
  const status = httpStatus ?? (/^[45]\d\d$/.test(`${code}`) ? Number(code) : undefined);
  const said = field('message') ?? field('detail') ?? error;
  const quote = (typeof said === 'string' ? said : (JSON.stringify(said) ?? '')).replace(/\s+/g, ' ').trim();
  const words = [code, type, quote.slice(0, 4 * MAX_QUOTED)].join(' ');
  const message = `The API answered ${status ?? 'with an error'}${quote ? `: ${shorten(quote)}` : '.'}`;
  const failure = (cause: Failure['cause'], advice?: string): Failure => ({
    kind: 'failure',
    cause,
    message: advice ? `${message.replace(/[^.!?]$/, '$&.')} ${advice}` : message,
  });
  const transient = { ...failure('transient'), retryAfterMs: headers && retryAfterMs(headers) };

  if (status === 402 || SPENT.test(words)) return failure('setup', 'The quota is spent: top it up, and resume.');
  if (status && (status >= 500 || [408, 409, 425, 429].includes(status))) return transient;
  if (status && status < 400)
    return failure('setup', 'A key never follows a redirect: put the final address in base_url.');
  if (BAD_SETTING.test(words)) return failure('setup', settingAdvice(words));
  if (FILTERED.test(words)) return refusal(quote);
  if (status === 413 || TOO_LONG.test(words)) return failure('too-long');
  if (status === 401 || status === 403 || BAD_KEY.test(words))
    return failure('setup', 'Check the key and api_key_env.');
  if (status === 404 || status === 405 || BAD_MODEL.test(words)) return failure('setup', 'Check model and base_url.');
  return status ? failure('request') : transient;
}

function settingAdvice(words: string): string {
  if (words.includes('max_completion_tokens')) return 'Set max_tokens_field to the name that it takes.';
  return /\bseed\b/.test(words) ? 'Set send_seed: false.' : 'Check the parameters.';
}

// At a space, so that no piece of an echoed key is left that masking would miss.
function shorten(quote: string): string {
  return quote.length > MAX_QUOTED ? `${quote.slice(0, quote.lastIndexOf(' ', MAX_QUOTED) + 1)}...` : quote;
}

/** A provider's filter is part of the system, so what it turns away is a refusal. */
function refusal(text: string): Answer {
  const unknown = Object.fromEntries(USAGE_FIELDS.map((field) => [field, null])) as Usage;
  return {
    kind: 'reply',
    text,
    reasoning: null,
    ending: 'refused',
    model: null,
    usage: { ...unknown, model_calls: 1 },
  };
}

function retryAfterMs(headers: Headers): number | undefined {
  const after = headers.get('retry-after') ?? '';
  const inSeconds = /^\d+(\.\d+)?$/.test(after) ? Number(after) * 1000 : Number.NaN;
  const waits = [Number.parseFloat(headers.get('retry-after-ms') ?? ''), inSeconds, Date.parse(after) - Date.now()];
  const wait = waits.find(Number.isFinite);
  return wait === undefined ? undefined : Math.max(0, wait);
}
