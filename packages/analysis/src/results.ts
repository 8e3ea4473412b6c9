import {
  type Amendment,
  type AttemptRow,
  compareText,
  type EvaluationRow,
  type Identity,
  type Isolation,
  type PlannedAttempt,
  type PlanOutline,
  type Price,
  primaryIds,
  type Reuse,
  type RunScan,
  type Summary,
  solverRecordOf,
  type TryRow,
} from '@exgen/protocol';
import { listChanges } from './amendments.ts';
import { costOfTries, referenceCost } from './cost.ts';
import { summariseEvaluators } from './evaluators.ts';
import { decideOutcome } from './outcome.ts';
import { describeMismatch } from './reconcile.ts';
import { summariseSolvers } from './solvers.ts';
import { summarise } from './summary.ts';
import { settleTry } from './tries.ts';
import { sumUsage } from './usage.ts';
import { decidingVerdicts, effectiveVerdicts, primaryIsolation, toEvaluationRow, verdictKey } from './verdicts.ts';

/** What was observed. A release publishes it, so that anyone can derive the results again. */
export interface Observations {
  plan: PlanOutline & { attempts: PlannedAttempt[] };
  /** Under which the primary evaluator ran. */
  isolation: Isolation;
  /** Each attempt's in their order. */
  tries: TryRow[];
  /** At most one for each evaluator, case and candidate. */
  evaluations: EvaluationRow[];
  /** Absent in a run without reference cost. */
  prices?: Price[];
  amendments?: Amendment[];
  /** The runs that it grew from. */
  reuse?: Reuse[];
}

export interface Results {
  /** One for every planned attempt, by case, system and repetition. */
  attempts: AttemptRow[];
  summary: Summary;
}

/** After an amendment, the verdicts of an evaluator's earlier form stop counting at once. */
export function countingIdentities({ plan, identities }: Pick<RunScan, 'plan' | 'identities'>): Identity[] {
  return identities.filter(({ evaluator: { id, digest } }) =>
    plan.evaluators.every((each) => each.id !== id || each.digest === digest),
  );
}

export function observe(records: RunScan, { mayQuoteTests = false } = {}): Observations {
  const { plan, tries, evaluations, prices } = records;
  const identities = countingIdentities(records);
  const settled = [...tries.values().flatMap((own) => own.map((record) => settleTry(record, plan.limits)))];
  // A run that grew from another also keeps the verdicts on candidates that it left behind, in case they come again.
  const delivered = candidatesByCase(plan.attempts, settled);
  const rows = identities.flatMap(({ key, evaluator }) => {
    const own = evaluations
      .values()
      .filter((each) => each.identity === key && delivered.get(each.case)?.has(each.candidate_digest))
      // It only keeps the replies so far.
      .filter(({ response }) => !solverRecordOf(response)?.open);
    const effective = effectiveVerdicts(own, (record) => toEvaluationRow(evaluator.id, record, mayQuoteTests));
    return [...effective.keys()].sort().map((each) => effective.get(each) as EvaluationRow);
  });
  return {
    plan,
    isolation: primaryIsolation(
      plan,
      identities.map(({ evaluator: { id }, isolation }) => ({ id, isolation })),
    ),
    tries: settled,
    evaluations: rows,
    ...(prices?.length && { prices }),
    amendments: records.amendments,
    reuse: records.reuse,
  };
}

function candidatesByCase(
  attempts: readonly PlannedAttempt[],
  tries: readonly TryRow[],
): Map<string | undefined, Set<string>> {
  const caseByAttempt = new Map<string, string>();
  for (const attempt of attempts) caseByAttempt.set(attempt.id, attempt.case);
  const digests = new Map<string | undefined, Set<string>>();
  for (const { attempt_id, candidate_digest } of tries) {
    const caseId = caseByAttempt.get(attempt_id);
    if (candidate_digest) digests.set(caseId, (digests.get(caseId) ?? new Set<string>()).add(candidate_digest));
  }
  return digests;
}

export function deriveResults(observed: Observations): Results {
  const { plan, isolation, tries, evaluations, prices, amendments = [] } = observed;
  const triesByAttempt = Map.groupBy(tries, ({ attempt_id }) => attempt_id);
  const primary = primaryIds(plan.analysis).flatMap((id) => evaluations.filter(({ evaluator }) => evaluator === id));
  const verdicts = decidingVerdicts(plan.analysis, primary);
  const verdictOn = (caseId: string, digest: string | null | undefined): EvaluationRow | undefined =>
    verdicts.get(verdictKey(caseId, digest ?? ''));
  // By candidate alone: one that could be judged for only some of its cases is still one candidate.
  const fingerprints = new Map(
    primary.flatMap((row) => (row.fingerprint ? [[row.candidate_digest, row.fingerprint]] : [])),
  );
  const position = (parts: { id: string }[]): Map<string, number> => new Map(parts.map(({ id }, index) => [id, index]));
  const [cases, systems] = [position(plan.cases), position(plan.systems)];
  const rank = (a: PlannedAttempt): number =>
    ((cases.get(a.case) ?? 0) * systems.size + (systems.get(a.system) ?? 0)) * plan.repetitions + a.repetition;
  const isReconciled = tries.some(({ reconciliation }) => reconciliation);
  const ranks = plan.attempts.map(rank);
  const order = [...ranks.keys()].sort((a, b) => (ranks[a] as number) - (ranks[b] as number));

  const attempts = order.map((index): AttemptRow => {
    const { id, case: caseId, system, repetition } = plan.attempts[index] as PlannedAttempt;
    const own = triesByAttempt.get(id) ?? [];
    const last = own.at(-1);
    const { usage, isLowerBound } = sumUsage(own.map((each) => each.usage));
    const reference = prices && costOfTries(own, (each) => referenceCost(each, prices));
    const { outcome, reason, score } = decideOutcome(last, verdictOn(caseId, last?.candidate_digest), plan.limits);
    return {
      attempt_id: id,
      case: caseId,
      system,
      repetition,
      outcome,
      reason,
      score,
      tries: own.length,
      wall_time_ms: last?.wall_time_ms ?? null,
      usage,
      usage_lower_bound: isLowerBound,
      model: last?.model ?? null,
      candidate_digest: last?.candidate_digest ?? null,
      isolation,
      fingerprint: fingerprints.get(last?.candidate_digest ?? '') ?? null,
      cached: last?.cached ?? null,
      truncated: last?.truncated ?? null,
      ...(isReconciled && {
        reconciliation: last?.reconciliation?.status ?? null,
        discrepancy: last?.reconciliation ? describeMismatch(last.reconciliation) : null,
      }),
      ...(prices && { reference_cost_low: reference?.low ?? null, reference_cost_high: reference?.high ?? null }),
    };
  });
  const summary = summarise(plan, isolation, attempts, {
    checks: (row) => verdictOn(row.case, row.candidate_digest)?.checks ?? [],
    tries: (row) => triesByAttempt.get(row.attempt_id) ?? [],
    prices: () => prices ?? [],
    changes: listChanges(observed),
  });
  const reused = reusedAttempts([...triesByAttempt.values()]);
  return {
    attempts,
    summary: {
      ...summary,
      ...summariseEvaluators({ plan, attempts, evaluations }),
      ...summariseSolvers(evaluations),
      ...(reused.length > 0 && { reused }),
      ...(amendments.length > 0 && { amendments: amendments.length }),
      ...(prices && { prices }),
    },
  };
}

function reusedAttempts(attempts: readonly TryRow[][]): NonNullable<Summary['reused']> {
  const runs = attempts.flatMap((tries) => tries.at(-1)?.reused_from ?? []).sort(compareText);
  return [...Map.groupBy(runs, (run) => run)].map(([run, { length }]) => ({ run, attempts: length }));
}
