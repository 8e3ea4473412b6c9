import { type Draft, type Failure, type Reply, readFiles } from '@exgen/llm';
import { type AdapterContext, count, ExgenError, type Limits } from '@exgen/protocol';
import type { Conversation } from './conversation.ts';
import { runOwnTests } from './own-tests.ts';
import type { LlmParameters } from './parameters.ts';
import { fill, readPrompt } from './prompts.ts';
import { nextCallBudget } from './token-budget.ts';

/** This much of the wall time is kept back, to close the sandbox and deliver. */
const [RESERVE_SHARE, MAX_RESERVE_MS] = [0.2, 3000];

const CUT_OFF = 'Your reply was cut off by the token limit. Write less.';

/** Shows the model what its own tests say, until they pass or a limit is near. Gives the latest draft, and why it stopped. */
export async function repair(
  conversation: Conversation,
  first: Draft,
  limits: Limits,
  parameters: LlmParameters,
  context: AdapterContext,
): Promise<(Draft & { why: string }) | Failure> {
  const template = readPrompt('repair', context.folder, parameters.repair_prompt_file);
  const deadline = conversation.deadline - Math.min(MAX_RESERVE_MS, RESERVE_SHARE * (limits.wall_time_ms ?? 0));
  const left = (): number => Math.max(0, Math.ceil(deadline - performance.now()));
  const signal = AbortSignal.any([context.signal, ...(limits.wall_time_ms ? [AbortSignal.timeout(left())] : [])]);
  let draft = first;
  for (let round = 0; ; round++) {
    const stop = (why: string): Draft & { why: string } => ({
      ...draft,
      why: `After ${count(round, 'repair')}, ${why}.`,
    });
    const late = stop('the limit wall_time left no room for more');
    if (round === parameters.max_repairs) return stop('max_repairs was reached');
    const failures = await runOwnTests(draft.files, context.isolation, signal).catch((error) => {
      if (signal.aborted || error instanceof ExgenError) return error as Error;
      throw error;
    });
    if (signal.aborted) return late;
    if (failures instanceof Error) return { kind: 'failure', cause: 'transient', message: failures.message };
    if (failures.length === 0) return stop('its own tests were met');

    const last = conversation.replies.at(-1) as Reply;
    const lines = [...(last.ending === 'truncated' ? [CUT_OFF] : []), ...draft.skipped.slice(0, 5), ...failures];
    const prompt = fill(template, { failures: lines.join('\n') });
    const budget = nextCallBudget(prompt, conversation.wholeUsage, last.usage, limits, parameters.max_tokens);
    if ('limit' in budget) return stop(`the limit ${budget.limit} left no room for more`);
    if (left() < conversation.lastCallMs) return late;
    const reply = await conversation.ask(prompt, { ...budget, signal, deadline });
    if (reply.kind === 'failure') {
      if (signal.aborted) return late;
      if (reply.cause === 'too-slow') return stop('the model gave no reply within request_timeout');
      return reply.cause === 'too-long' ? stop("the model's context was full") : reply;
    }
    if (reply.ending === 'refused') return stop('the model refused to go on');
    if (reply.ending === 'unparsable') return stop("the server could not parse the model's reply");
    draft = readFiles(reply.text, draft.files);
  }
}
