import {
  type AttemptRow,
  compareText,
  type EvaluationRow,
  type Identity,
  type Isolation,
  type PlannedAttempt,
  type PlanOutline,
  type Price,
  type RunRecords,
  type Summary,
  type TryRow,
} from '@exgen/protocol';
import { costOfTries, referenceCost, withCosts } from './cost.ts';
import { effortOf } from './effort.ts';
import { decideOutcome } from './outcome.ts';
import { describeMismatch } from './reconcile.ts';
import { summarise } from './summary.ts';
import { settleTry } from './tries.ts';
import { sumUsage } from './usage.ts';
import { standingVerdicts, toEvaluationRow, verdictKey } from './verdicts.ts';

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
  /** How many the run has had. */
  amendments?: number;
}

export interface Results {
  /** One for every planned attempt, by case, system and repetition. */
  attempts: AttemptRow[];
  summary: Summary;
}

/** After an amendment, the verdicts of an evaluator's earlier form stop counting at once. */
export function countingIdentities({ plan, identities }: RunRecords): Identity[] {
  return identities.filter(({ evaluator: { id, digest } }) =>
    plan.evaluators.every((each) => each.id !== id || each.digest === digest),
  );
}

export function observe(records: RunRecords): Observations {
  const { plan, tries, evaluations, prices } = records;
  const identities = countingIdentities(records);
  // A run that grew from another also keeps the verdicts on candidates that it left behind, in case they come again.
  const delivered = new Set(
    plan.attempts.flatMap(({ id, case: caseId }) =>
      (tries.get(id) ?? []).flatMap(({ candidate }) => (candidate?.digest ? verdictKey(caseId, candidate.digest) : [])),
    ),
  );
  const rows = identities.flatMap(({ key, evaluator }) =>
    [...standingVerdicts(evaluations.filter(({ identity }) => identity === key))]
      .filter(([subject]) => delivered.has(subject))
      .sort(([a], [b]) => compareText(a, b))
      .map(([, record]) => toEvaluationRow(evaluator.id, record)),
  );
  return {
    plan,
    isolation: identities.find(({ evaluator }) => evaluator.id === plan.analysis.primary)?.isolation ?? plan.isolation,
    tries: [...tries.values()].flat().map((record) => settleTry(record, plan.limits)),
    evaluations: rows,
    ...(prices?.length && { prices }),
    amendments: records.amendments.length,
  };
}

export function deriveResults({ plan, isolation, tries, evaluations, prices, amendments }: Observations): Results {
  const triesOf = Map.groupBy(tries, ({ attempt_id }) => attempt_id);
  const primary = evaluations.filter(({ evaluator }) => evaluator === plan.analysis.primary);
  const verdicts = new Map(primary.map((row) => [verdictKey(row.case, row.candidate_digest), row]));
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

  const attempts = plan.attempts
    .toSorted((a, b) => rank(a) - rank(b))
    .map(({ id, case: caseId, system, repetition }): AttemptRow => {
      const own = triesOf.get(id) ?? [];
      const last = own.at(-1);
      const { usage, isLowerBound } = sumUsage(own.map((each) => each.usage));
      const reference = prices && costOfTries(own, (each) => referenceCost(each, prices));
      return {
        attempt_id: id,
        case: caseId,
        system,
        repetition,
        ...decideOutcome(last, verdictOn(caseId, last?.candidate_digest), plan.limits),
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
  const summary = summarise(
    plan,
    isolation,
    attempts,
    (row) => verdictOn(row.case, row.candidate_digest)?.checks ?? [],
  );
  const rowsOf = Map.groupBy(attempts, ({ system }) => system);
  const triesBy = (system: string): TryRow[][] =>
    (rowsOf.get(system) ?? []).map((row) => triesOf.get(row.attempt_id) ?? []);
  const reused = reusedAttempts([...triesOf.values()]);
  const whole = {
    ...summary,
    systems: summary.systems.map((each) => ({ ...each, ...effortOf(triesBy(each.id), each.successes) })),
    ...(reused.length > 0 && { reused }),
    ...(amendments && { amendments }),
  };
  return { attempts, summary: withCosts(whole, (system) => triesBy(system).flat(), prices) };
}

function reusedAttempts(attempts: readonly TryRow[][]): NonNullable<Summary['reused']> {
  const runs = attempts.flatMap((tries) => tries.at(-1)?.reused_from ?? []).sort(compareText);
  return [...Map.groupBy(runs, (run) => run)].map(([run, { length }]) => ({ run, attempts: length }));
}
