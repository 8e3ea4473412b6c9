import { attemptsWithTries, awaitsTrace, hasDelivered, isUnsettled, settleTry } from '@exgen/analysis';
import type { Plan, PlannedSystem, RunScan, TryRecord } from '@exgen/protocol';

export type Step = 'generate' | 'recover' | 'freeze' | 'reconcile' | 'done';

type Rules = Pick<Plan, 'limits' | 'retries'>;

/** What an attempt needs next. Only what was no result of the system's own is ever sampled again. */
export function nextStep(tries: readonly TryRecord[], system: Pick<PlannedSystem, 'supports'>, rules: Rules): Step {
  const last = tries.at(-1);
  if (!last) return 'generate';
  if (system.supports.includes('recover') && isUnsettled(last)) return 'recover';
  if (hasDelivered(last) && !last.candidate) return 'freeze';
  if (awaitsTrace(last)) return 'reconcile';
  const { status } = settleTry(last, rules.limits);
  if (status === 'interrupted' || status === 'cancelled') return 'generate';
  return status === 'infrastructure_error' && countedErrors(tries, rules) <= rules.retries ? 'generate' : 'done';
}

/** Whether `resume` could still change the outcome. One that is over a limit stands, whatever `recover` may yet tell. */
export function isOpen(tries: readonly TryRecord[], system: Pick<PlannedSystem, 'supports'>, rules: Rules): boolean {
  const last = tries.at(-1);
  return !last || (nextStep(tries, system, rules) !== 'done' && settleTry(last, rules.limits).status !== 'over_limit');
}

export function needsTries(scan: RunScan): boolean {
  const systems = new Map(scan.plan.systems.map((system) => [system.id, system]));
  return attemptsWithTries(scan).some(([{ system }, tries]) =>
    isOpen(tries, systems.get(system) as PlannedSystem, scan.plan),
  );
}

/** The infrastructure errors that use up a retry. */
export function countedErrors(tries: readonly TryRecord[], { limits }: Rules): number {
  return tries
    .filter(({ retry_restored }) => !retry_restored)
    .map((each) => settleTry(each, limits))
    .filter(({ status, reason }) => status === 'infrastructure_error' && reason === 'reported').length;
}

export function isInfrastructureError(record: TryRecord, limits: Rules['limits']): boolean {
  return settleTry(record, limits).status === 'infrastructure_error';
}
