import type { AttemptRow, EvaluationRow, Limits, Outcome, TryRow } from '@exgen/protocol';
import { unjudgedLimit } from './usage.ts';

/** The outcomes of an attempt whose last try gave a whole candidate, within its limits. */
export const DELIVERED_OUTCOMES: readonly Outcome[] = [
  'not_evaluated',
  'evaluator_error',
  'rejected',
  'usage_unknown',
  'success',
];

/** The one function that decides an attempt, from its last try and the primary evaluator's verdict on its candidate. */
export function decideOutcome(
  last: TryRow | undefined,
  evaluation: EvaluationRow | undefined,
  limits: Limits,
): Pick<AttemptRow, 'outcome' | 'reason' | 'score'> {
  if (!last) return { outcome: 'not_started', reason: null, score: null };
  if (last.status !== 'completed') return { outcome: last.status, reason: last.reason, score: null };
  if (!evaluation) return { outcome: 'not_evaluated', reason: null, score: null };
  const { verdict, score, checks } = evaluation;
  if (verdict === 'error') return { outcome: 'evaluator_error', reason: null, score: null };
  if (verdict === 'rejected')
    return { outcome: 'rejected', reason: checks.find(({ status }) => status === 'fail')?.id ?? null, score };
  const unjudged = unjudgedLimit(last.usage, limits);
  return unjudged ? { outcome: 'usage_unknown', reason: unjudged, score } : { outcome: 'success', reason: null, score };
}
