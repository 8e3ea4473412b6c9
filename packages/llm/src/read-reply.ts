import { isMapping, valueAt } from '@exgen/files';
import type { Usage } from '@exgen/protocol';
import type { Answer, Reply } from './answer.ts';
import { findError, readError } from './read-error.ts';

/** By `finish_reason`, to which some servers add a detail, as in "content_filter: RECITATION". */
const ENDINGS: [RegExp, Reply['ending']][] = [
  [/length|max_tokens|context_window|repetition/i, 'truncated'],
  [/malformed/i, 'unparsable'],
  [/content_filter|refusal|safety|recitation|prohibited|blocklist|guardrail|sensitive/i, 'refused'],
];

/** With these, a server says that it broke off, whatever text came before. */
const BROKEN_OFF: unknown[] = ['error', 'abort', 'insufficient_system_resource'];

/** Anything above is not a count or cost, and would spoil every sum that it enters. */
const LARGEST_FIGURE = 1e12;

/** Reads the body of a 200. Compatible servers leave out much of what OpenAI sends, and some put an error in it. */
export function readReply(body: unknown, headers: Headers): Answer {
  const choice = valueAt(body, ['choices', 0]);
  const [message, finish] = [valueAt(choice, ['message']), valueAt(choice, ['finish_reason'])];
  const [text, refusal] = [contentText(valueAt(message, ['content'])), refusalText(message)];
  const reasoning =
    contentText(valueAt(message, ['reasoning_content'])) || contentText(valueAt(message, ['reasoning']));
  const model = contentText(valueAt(body, ['model'])) || null;
  const usage = readUsage(valueAt(body, ['usage']), text !== '');
  // A gateway may say "error" where the provider gave a reason.
  const reasons = [finish, valueAt(choice, ['native_finish_reason'])].map(contentText).join(' ');
  const stated = refusal ? 'refused' : ENDINGS.find(([pattern]) => pattern.test(reasons))?.[1];
  const error = findError(body) || valueAt(choice, ['error']);
  if (error && !stated) {
    const answer = readError(undefined, error, headers);
    return answer.kind === 'reply' ? { ...answer, model, usage } : answer;
  }
  if (!stated && BROKEN_OFF.includes(finish)) return noReply(`The server broke off its reply (${finish}).`);
  if (!finish && !isMapping(message)) return noReply('The server answered with JSON that has no message.');
  if (!finish && !text && !refusal && !reasoning)
    return noReply('The server sent an empty message that never finished.');
  // Ollama gives no reason when it stops a model that repeats itself, which may be while it reasons.
  const ending = stated ?? (finish || text ? 'whole' : 'truncated');
  return { kind: 'reply', text: refusal || text, reasoning: reasoning || null, ending, model, usage };
}

function refusalText(message: unknown): string {
  const parts = [message, valueAt(message, ['content'])].flat();
  return parts.map((part) => contentText(valueAt(part, ['refusal']))).join('');
}

function noReply(message: string): Answer {
  return { kind: 'failure', cause: 'transient', message };
}

/** A token may end within a character, and half a character can be neither hashed nor sent back. */
function contentText(content: unknown): string {
  if (typeof content === 'string') return content.toWellFormed();
  const parts = Array.isArray(content) ? content.filter((part) => part?.type === 'text') : [];
  return parts.map(({ text }) => contentText(text)).join('');
}

function readUsage(usage: unknown, hasText: boolean): Usage {
  const figure = (...path: string[]): number | null => {
    const value = valueAt(usage, path);
    return typeof value === 'number' && value >= 0 && value < LARGEST_FIGURE ? value : null;
  };
  const tokens = (...path: string[]): number | null => (Number.isInteger(figure(...path)) ? figure(...path) : null);
  // Servers that do not count send zeros, and neither a prompt nor a text takes no tokens.
  const input = tokens('prompt_tokens') || null;
  const output = tokens('completion_tokens') || (hasText || input === null ? null : tokens('completion_tokens'));
  const total = tokens('total_tokens') ?? 0;
  // With the user's own provider key, OpenRouter's `cost` is only its fee.
  const upstream = valueAt(usage, ['is_byok']) ? figure('cost_details', 'upstream_inference_cost') : 0;
  const cost = figure('cost');
  return {
    model_calls: 1,
    input_tokens: input,
    // Google and xAI count reasoning only in the total, and bill it as output.
    output_tokens: input !== null && output !== null ? Math.max(output, total - input) : output,
    cached_input_tokens: tokens('prompt_tokens_details', 'cached_tokens') ?? tokens('prompt_cache_hit_tokens'),
    total_tokens:
      input !== null && output !== null
        ? Math.max(total, input + output)
        : total > (input ?? 0) + (output ?? 0)
          ? total
          : null,
    cost: cost === null || upstream === null ? null : cost + upstream,
  };
}
