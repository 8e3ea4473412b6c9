import {
  type AttemptRow,
  type Check,
  type EvaluationRow,
  type PlanOutline,
  primaryIds,
  type Verdict,
} from '@exgen/protocol';
import { DELIVERED_OUTCOMES } from './outcome.ts';
import { verdictKey } from './verdicts.ts';

/** What the evaluators said of an attempt. Names are the first primary one's own, and `<evaluator>/<name>` for the others. */
export interface Findings {
  verdicts: Record<string, Verdict>;
  checks: Record<string, Check['status']>;
  metrics: EvaluationRow['metrics'];
}

/** Of a check that a verdict lists twice, the later one here counts. */
const SEVERITY: Check['status'][] = ['skip', 'pass', 'warn', 'fail'];

export function indexFindings(
  { analysis }: Pick<PlanOutline, 'analysis'>,
  evaluations: readonly EvaluationRow[],
): (attempt: AttemptRow) => Findings {
  const [first] = primaryIds(analysis);
  const byCandidate = Map.groupBy(evaluations, (row) => verdictKey(row.case, row.candidate_digest));
  return ({ outcome, case: caseId, candidate_digest }) => {
    // Another attempt may have delivered the same files within its limits.
    const rows =
      (DELIVERED_OUTCOMES.includes(outcome) && byCandidate.get(verdictKey(caseId, candidate_digest ?? ''))) || [];
    const gather = <Value>(entries: (row: EvaluationRow) => [string, Value][]): Record<string, Value> =>
      Object.fromEntries(
        rows.flatMap((row) =>
          entries(row).map(([name, value]) => [row.evaluator === first ? name : `${row.evaluator}/${name}`, value]),
        ),
      );
    return {
      verdicts: Object.fromEntries(rows.map(({ evaluator, verdict }) => [evaluator, verdict])),
      checks: gather(({ checks }) => {
        const worst = new Map<string, Check['status']>();
        for (const { id, status } of checks)
          if (SEVERITY.indexOf(status) >= SEVERITY.indexOf(worst.get(id) ?? 'skip')) worst.set(id, status);
        return [...worst];
      }),
      metrics: gather(({ metrics }) => Object.entries(metrics ?? {})),
    };
  };
}
