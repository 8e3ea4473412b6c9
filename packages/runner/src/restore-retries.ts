import type { LedgerWriter } from '@exgen/ledger';
import { countedErrors, isInfrastructureError } from './next-step.ts';
import { unrestoredErrors } from './outage.ts';

/**
 * Gives back their retries to the attempts that infrastructure errors left without a result: to those of every system
 * alike. It is for an outage that looked like the fault of a few attempts. Gives their number.
 */
export function restoreRetries(ledger: LedgerWriter): number {
  const plan = ledger.plan();
  const spent = [...ledger.tries().values()].filter(
    (tries) =>
      tries.slice(-1).some((last) => isInfrastructureError(last, plan.limits)) &&
      countedErrors(tries, plan) > plan.retries,
  );
  ledger.restoreRetries(unrestoredErrors(spent.flat(), plan));
  return spent.length;
}
