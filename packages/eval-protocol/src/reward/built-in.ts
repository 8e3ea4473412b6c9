import { readHiddenTests } from '@exgen/datasets';
import { type Score, scoreReply } from '@exgen/evaluators';
import type { Isolation } from '@exgen/protocol';
import { z } from 'zod';
import type { Metric, Reward, RewardArguments } from './result.ts';

type TestCounts = Pick<Score, 'passed' | 'total' | 'tests'> & { fault?: string };
type TestsReward = Reward & { reason: string; metrics: Record<string, Metric> };

/** In seconds, for each test. */
export const ExecutionTimeout = z.number().min(0.001).max(86_400);
export const DEFAULT_EXECUTION_TIMEOUT = 10;

/** Between the scorer and the process that calls a reward, which cannot pass these through the user's function. */
export const session: { isolation: Isolation; onScore?(score: Score): void } = { isolation: 'sandbox' };

export const FAULTS: Record<string, string> = {
  truncated: 'The reply was truncated by the token limit, so it was not run.',
  'no-code': 'The reply contains no code.',
  'did-not-build': 'The program does not build.',
};

/**
 * Finds the program in the last message, and runs every test of the ground truth in the sandbox. The score is the
 * share that passed. It throws when the tests or this machine are at fault, and never for what the program does.
 */
export async function evaluateAppsSolution({
  messages,
  ground_truth,
  execution_timeout,
}: RewardArguments): Promise<TestsReward> {
  const seconds = ExecutionTimeout.parse(Number(execution_timeout ?? DEFAULT_EXECUTION_TIMEOUT));
  const score = await scoreReply(messages.at(-1)?.content ?? '', readHiddenTests({ ground_truth }), {
    time_limit: `${seconds}s`,
    isolation: session.isolation,
  });
  session.onScore?.(score);
  return rewardForTests(score);
}

export function rewardForTests({ passed, total, tests, fault = '' }: TestCounts): TestsReward {
  const score = total && passed / total;
  const first = tests.find(({ status }) => status !== 'passed');
  const why = FAULTS[fault] ?? (first && `Test ${first.test}: ${first.detail ?? first.error ?? first.status}`);
  return {
    score,
    reason: `Passed ${passed}/${total} test cases.${why ? ` ${why}` : ''}`,
    metrics: {
      pass_rate: { score, reason: `${passed}/${total}`, is_score_valid: true },
      test_results: { score: 0, reason: JSON.stringify(tests), is_score_valid: false },
    },
  };
}
