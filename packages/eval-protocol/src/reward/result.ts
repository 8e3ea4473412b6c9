import { type EvaluatorResponse, formatIssues, parseWith } from '@exgen/protocol';
import { z } from 'zod';

export interface Message {
  role: string;
  content: string;
}

/** Python's keyword arguments, as one object: the config's `reward.params` stand beside the two. */
export interface RewardArguments {
  /** The last is the reply. */
  messages: Message[];
  /** As the row has it, but JSON text in place of an object whose numbers JavaScript would change. */
  ground_truth: unknown;
  [param: string]: unknown;
}

const Metric = z.looseObject({
  score: z.number(),
  reason: z.string().nullish().default(''),
  is_score_valid: z.boolean().default(true),
});
export type Metric = z.input<typeof Metric>;

export const Reward = z.object({
  score: z.number().min(0).max(1),
  reason: z.string().nullish(),
  metrics: z.record(z.string(), Metric).nullish(),
  is_score_valid: z.boolean().optional(),
  error: z.string().nullish(),
});
export type Reward = z.input<typeof Reward>;

/** A reward's reason may quote the tests, so it stands only where a release does not look. */
export function responseTo(answer: unknown): EvaluatorResponse {
  const parsed = parseWith(Reward, answer, ['result']);
  if (!parsed.ok)
    return {
      verdict: 'error',
      message: `The reward gave no { score, reason, metrics }: ${formatIssues(parsed.issues)}`,
    };
  const { score, reason, metrics, is_score_valid, error } = parsed.value;
  if (error || is_score_valid === false)
    return {
      verdict: 'error',
      message: `The reward says that its score is not valid. ${error || reason || ''}`.trim(),
    };
  const valid = Object.entries(metrics ?? {}).filter(([, metric]) => metric.is_score_valid);
  return {
    verdict: score === 1 ? 'accepted' : 'rejected',
    score,
    message: reason?.slice(0, 2000),
    checks: [{ id: 'reward', status: score === 1 ? 'pass' : 'fail', message: `The reward is ${score}.` }],
    metrics: Object.fromEntries(valid.map(([name, metric]) => [name, metric.score])),
    reward: { score, reason, metrics },
  };
}
