import {
  countingIdentities,
  deriveResults,
  effectiveVerdicts,
  failedCheckIds,
  observe,
  type Results,
  verdictKey,
} from '@exgen/analysis';
import type { Ledger } from '@exgen/ledger';
import type { Outcome, Verdict } from '@exgen/protocol';

/** What an amendment did to the results. */
export interface Amended {
  /** The attempts that had a verdict before, and have another outcome now. */
  changed: { attempt_id: string; before: Outcome; after: Outcome }[];
  /** Of every evaluator that has had another identity. `checks` are those that fail on one side only. */
  changed_verdicts: { attempt_id: string; evaluator: string; before: Verdict; after: Verdict; checks: string[] }[];
  /** Of the systems whose outcomes changed. */
  changed_rates: { system: string; planned: number; before: number; after: number }[];
}

export const UNAMENDED: Amended = { changed: [], changed_verdicts: [], changed_rates: [] };

export function readResults(ledger: Ledger): Results {
  return deriveResults(ledger.scan(observe));
}

/** Verdicts are compared from the ledger, so an amendment that was cut off still shows them all when it is finished. */
export function amendmentEffects(ledger: Ledger, before: Results): Amended {
  const records = ledger.records();
  const after = deriveResults(observe(records));
  const outcomes = new Map(before.attempts.map((row) => [row.attempt_id, row.outcome]));
  const moved = after.attempts.filter(
    (row) => ![row.outcome, 'not_evaluated'].includes(outcomes.get(row.attempt_id) ?? row.outcome),
  );
  const changed_verdicts = countingIdentities(records).flatMap(({ key, evaluator }) => {
    const former = ledger.formerIdentity(evaluator.id);
    if (former === undefined) return [];
    const [then, now] = [former, key].map((identity) =>
      ledger.scanEvaluations(identity, (own) => effectiveVerdicts(own, ({ response }) => response)),
    );
    return after.attempts.flatMap(({ attempt_id, case: caseId, candidate_digest }) => {
      const [was, is] = [then, now].map((each) => each?.get(verdictKey(caseId, candidate_digest ?? '')));
      if (!was || !is || was.verdict === is.verdict) return [];
      const checks = [...new Set(failedCheckIds(was.checks)).symmetricDifference(new Set(failedCheckIds(is.checks)))];
      return { attempt_id, evaluator: evaluator.id, before: was.verdict, after: is.verdict, checks };
    });
  });
  return {
    changed: moved.map(({ attempt_id, outcome }) => ({
      attempt_id,
      before: outcomes.get(attempt_id) ?? outcome,
      after: outcome,
    })),
    changed_verdicts,
    changed_rates: after.summary.systems.flatMap(({ id, planned, rate }) => {
      const old = before.summary.systems.find((each) => each.id === id);
      const isComparable = old?.outcomes.not_evaluated === 0 && moved.some(({ system }) => system === id);
      return isComparable ? { system: id, planned, before: old.rate, after: rate } : [];
    }),
  };
}
