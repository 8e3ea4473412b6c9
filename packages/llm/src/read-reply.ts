import { isMapping, valueAt } from '@exgen/files';
import type { Usage } from '@exgen/protocol';
import type { Answer, Reply } from './answer.ts';
import { readError } from './read-error.ts';

const ENDINGS = new Map<unknown, Reply['ending']>([
  ['length', 'truncated'],
  ['model_length', 'truncated'],
  ['max_tokens', 'truncated'],
  ['content_filter', 'refused'],
]);

/** With these, a server says that it broke off, whatever text came before. */
const BROKEN_OFF: unknown[] = ['error', 'abort', 'insufficient_system_resource'];

/** Anything above is not a count or cost, and would spoil every sum that it enters. */
const LARGEST_FIGURE = 1e12;

/** Reads the body of a 200. Compatible servers leave out much of what OpenAI sends, and some put an error in it. */
export function readReply(body: unknown, headers: Headers): Answer {
  const choice = valueAt(body, ['choices', 0]);
  const [message, finish] = [valueAt(choice, ['message']), valueAt(choice, ['finish_reason'])];
  const error = valueAt(body, ['error']) || valueAt(choice, ['error']);
  if (error) return readError(undefined, error, headers);
  if (BROKEN_OFF.includes(finish)) return noReply(`The server broke off its reply (${finish}).`);
  if (!isMapping(message)) return noReply('The server answered with JSON that has no message.');
  const [text, refusal] = [contentText(message.content), contentText(message.refusal)];
  if (!finish && !text && !refusal) return noReply('The server sent an empty message that never finished.');
  return {
    kind: 'reply',
    text: refusal || text,
    reasoning: contentText(message.reasoning_content) || contentText(message.reasoning) || null,
    ending: refusal ? 'refused' : (ENDINGS.get(finish) ?? 'whole'),
    model: contentText(valueAt(body, ['model'])) || null,
    usage: readUsage(valueAt(body, ['usage']), text !== ''),
  };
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
    output_tokens: output,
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
