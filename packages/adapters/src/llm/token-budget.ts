import type { Limits, Usage } from '@exgen/protocol';

/** A reply that must be shorter could not contain a file. */
const MIN_REPLY_TOKENS = 64;

/** Many APIs refuse a `max_tokens` beyond their model's own, so a larger budget is not passed on as one. */
const SAFE_MAX_TOKENS = 8192;

type Budget = { limit: string } | { maxTokens: number | undefined };

/**
 * Whether the conversation can go on with `prompt` within the limits, or else the limit that forbids it. `last` is what
 * the latest call used. A limit that cannot be judged forbids it too.
 */
export function nextCallBudget(
  prompt: string,
  used: Partial<Usage>,
  last: Usage,
  limits: Limits,
  maxTokens?: number,
): Budget {
  if ((used.model_calls ?? 0) >= (limits.model_calls ?? Number.POSITIVE_INFINITY)) return { limit: 'model_calls' };
  const [input, output] = [last.input_tokens ?? Number.NaN, last.output_tokens ?? Number.NaN];
  // Two bytes a token is a generous guess, also for code.
  const nextInput = input + output + Math.ceil(Buffer.byteLength(prompt) / 2);
  const budgets = new Map<string, number>();
  if (limits.total_tokens !== undefined)
    budgets.set('total_tokens', limits.total_tokens - (used.total_tokens ?? Number.NaN) - nextInput);
  if (limits.cost !== undefined && last.cost !== 0) {
    // Whatever the prices: with at most so many times the input and the output, a call costs at most so many times as much.
    const times = (limits.cost - (used.cost ?? Number.NaN)) / (last.cost ?? Number.NaN);
    budgets.set('cost', nextInput <= times * input ? times * output : 0);
  }
  const tight = budgets.entries().find(([, tokens]) => !(tokens >= MIN_REPLY_TOKENS));
  if (tight) return { limit: tight[0] };
  const budget = Math.floor(Math.min(...budgets.values()));
  return { maxTokens: budget < (maxTokens ?? SAFE_MAX_TOKENS) ? budget : undefined };
}
