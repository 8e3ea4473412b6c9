import { reportedOutage, settleTry } from '@exgen/analysis';
import type { Plan, TryRecord } from '@exgen/protocol';
import type { OpenAttempt } from './context.ts';
import { countedErrors, isInfrastructureError, nextStep } from './next-step.ts';

/** After so many pauses for one case of a system that works otherwise, the run ends without that case's results. */
const MOST_PAUSES = 2;

/** Whether infrastructure errors have left the attempt without a result, and without a retry. */
export function hasSpentRetries({ tries, system }: OpenAttempt, plan: Plan): boolean {
  const last = tries.at(-1);
  return !!last && isInfrastructureError(last, plan.limits) && nextStep(tries, system, plan) === 'done';
}

/**
 * Whether these attempts of one system have held up the run for long enough. Nothing tells a case that always fails
 * from an outage that goes on, so every later command still tries them again.
 */
export function hasPausedEnough(attempts: readonly OpenAttempt[], plan: Plan): boolean {
  return attempts.every(({ attempt, tries }) => {
    const errors = tries.filter((each) => settleTry(each, plan.limits).reason === 'reported').length;
    return (
      attempt.case === attempts[0]?.attempt.case &&
      reportedOutage(tries.at(-1) as TryRecord) === undefined &&
      errors - countedErrors(tries, plan) >= MOST_PAUSES * (plan.retries + 1)
    );
  });
}

/** The tries whose retries to give back. */
export function unrestoredErrors(tries: readonly TryRecord[], { limits }: Plan): TryRecord[] {
  return tries.filter((each) => !each.retry_restored && isInfrastructureError(each, limits));
}
