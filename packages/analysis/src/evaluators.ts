import {
  type AttemptRow,
  compareText,
  type EvaluationRow,
  type Judged,
  type PlanOutline,
  primaryIds,
  type Summary,
  type Verdict,
} from '@exgen/protocol';
import { DELIVERED_OUTCOMES } from './outcome.ts';
import { failuresByCheck, verdictKey } from './verdicts.ts';

/** How a verdict shows that its evaluator looked at something. */
const SIGNS: Record<Judged, (row: EvaluationRow) => boolean> = {
  'brief-words': ({ metrics }) => metrics?.brief_words !== undefined,
  promises: ({ checks }) => checks.some(({ id, status }) => id === 'promises-kept' && status !== 'skip'),
};

/** What each evaluator said of each system, where there are several, and what the primary ones looked at. */
export function summariseEvaluators(release: {
  plan: PlanOutline;
  attempts: readonly AttemptRow[];
  evaluations: readonly EvaluationRow[];
}): Pick<Summary, 'evaluators' | 'judged'> {
  const { plan, attempts, evaluations } = release;
  const primary = primaryIds(plan.analysis);
  const byEvaluator = Map.groupBy(evaluations, ({ evaluator }) => evaluator);
  const ids = new Set([
    ...primary,
    ...plan.evaluators.map(({ id }) => id),
    ...[...byEvaluator.keys()].sort(compareText),
  ]);
  const deciding = primary.flatMap((id) => byEvaluator.get(id) ?? []);
  const judged = (Object.keys(SIGNS) as Judged[]).filter((each) => deciding.some(SIGNS[each]));
  if (ids.size === 1) return judged.length > 0 ? { judged } : {};

  const delivered = Map.groupBy(
    attempts.filter(({ outcome }) => DELIVERED_OUTCOMES.includes(outcome)),
    ({ system }) => system,
  );
  const evaluators = [...ids].map((id) => {
    const rows = new Map(byEvaluator.get(id)?.map((row) => [verdictKey(row.case, row.candidate_digest), row]));
    const systems = plan.systems.map(({ id: system }) => {
      const own = (delivered.get(system) ?? []).map((row) =>
        rows.get(verdictKey(row.case, row.candidate_digest ?? '')),
      );
      const having = (verdict: Verdict): EvaluationRow[] => own.flatMap((row) => (row?.verdict === verdict ? row : []));
      const [accepted, rejected] = [having('accepted').length, having('rejected')];
      return {
        id: system,
        accepted,
        rejected: rejected.length,
        no_verdict: own.length - accepted - rejected.length,
        failures_by_check: failuresByCheck(rejected.map(({ checks }) => checks)),
      };
    });
    return { id, systems };
  });
  return { evaluators, ...(judged.length > 0 && { judged }) };
}
