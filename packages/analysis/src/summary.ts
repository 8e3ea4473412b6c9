import {
  Agreement,
  type AttemptRow,
  BASE_CHECK,
  type Check,
  type Isolation,
  MISSING_OUTCOMES,
  Outcome,
  type PlannedCase,
  type PlanOutline,
  type Price,
  primaryIds,
  STAND_IN_MODEL,
  type Stratum,
  type Summary,
  type SystemSummary,
  type TryRow,
} from '@exgen/protocol';
import type { Changes } from './amendments.ts';
import { testContrasts } from './contrasts.ts';
import { totalCosts } from './cost.ts';
import { timeAndTokens } from './effort.ts';
import { countRate, passAtK, passAtKInterval, sum } from './statistics/rate.ts';
import { AWAITS_BATCH } from './tries.ts';
import { sumUsage } from './usage.ts';
import { failuresByCheck } from './verdicts.ts';

const RELEVANCE_CHECKS = ['relevance', 'on-topic'];
const K_VALUES = [1, 2, 3, 5, 10, 20, 50, 100];

/** The successes of one system for each of some cases. */
type Successes = (system: string, cases?: readonly PlannedCase[]) => number[];

/** What a summary needs beyond the rows of the attempts. */
interface Details {
  checks(row: AttemptRow): Check[];
  tries(row: AttemptRow): TryRow[];
  prices(system: string): readonly Price[];
  changes: Changes;
}

export function summarise(
  plan: PlanOutline,
  isolation: Isolation,
  rows: readonly AttemptRow[],
  details: Details,
): Summary {
  const rowsBySystem = Map.groupBy(rows, ({ system }) => system);
  const won = tally(rows.filter(({ outcome }) => outcome === 'success').map((row) => `${row.system} ${row.case}`));
  const successes: Successes = (system, cases = plan.cases) => cases.map(({ id }) => won.get(`${system} ${id}`) ?? 0);
  const systems = plan.systems
    .map(({ id }) => summariseSystem(plan, id, successes(id), rowsBySystem.get(id) ?? [], details))
    .sort((a, b) => b.successes - a.successes);
  const programs = primaryIds(plan.analysis).filter((id) =>
    plan.evaluators.some((each) => each.id === id && each.evaluator === null),
  );
  return {
    id: plan.id,
    task: plan.task,
    illustrative: plan.illustrative || rows.some(({ model }) => model?.startsWith(STAND_IN_MODEL)),
    isolation,
    primary: plan.analysis.primary,
    confidence: plan.analysis.confidence,
    cases: plan.cases.length,
    repetitions: plan.repetitions,
    relevance_checked: rows.some((row) =>
      details.checks(row).some(({ id, status }) => RELEVANCE_CHECKS.includes(id) && status !== 'skip'),
    ),
    systems,
    contrasts: testContrasts(plan, rows, details.changes),
    strata: plan.analysis.strata.flatMap((label) => strata(plan, label, systems, successes)),
    ...(programs.length > 0 && { programs }),
    ...(details.changes.length > 0 && { changes: details.changes }),
    ...(plan.left_out && { left_out: plan.left_out }),
    ...(plan.dataset.benchmark && { benchmark: plan.dataset.benchmark }),
  };
}

function summariseSystem(
  plan: PlanOutline,
  id: string,
  successes: number[],
  rows: AttemptRow[],
  details: Details,
): SystemSummary {
  const rate = countRate(successes, plan.repetitions, plan.analysis.confidence);
  const outcomes = tally(rows.map(({ outcome }) => outcome));
  const missing = sum(MISSING_OUTCOMES.map((outcome) => outcomes.get(outcome) ?? 0));
  const baseStatus = (row: AttemptRow): string | undefined =>
    details.checks(row).find(({ id }) => id === BASE_CHECK)?.status;
  const base = tally(rows.flatMap((row) => (baseStatus(row) ? `${baseStatus(row)} ${row.case}` : [])));
  const baseSuccesses = plan.cases.map((each) => base.get(`pass ${each.id}`) ?? 0);
  const byCandidate = Map.groupBy(
    rows.filter((row) => row.candidate_digest && row.outcome !== 'incomplete'),
    (row) => row.fingerprint ?? row.candidate_digest,
  );
  const agreements = tally(rows.flatMap(({ reconciliation }) => reconciliation ?? []));
  const tried = rows.filter(({ tries }) => tries > 0);
  // A try that only wrote its request to a batch file goes on in the next one.
  const ownTries = (row: AttemptRow): number =>
    details.tries(row).filter(({ reason }) => reason !== AWAITS_BATCH).length;
  const atOnce = rows.filter((row) => row.outcome === 'success' && ownTries(row) === 1).length;
  const { usage, isLowerBound } = sumUsage(tried.map((row) => row.usage));
  return {
    id,
    ...rate,
    outcomes: Object.fromEntries(Outcome.options.map((outcome) => [outcome, outcomes.get(outcome) ?? 0])) as Record<
      Outcome,
      number
    >,
    missing,
    rate_if_missing_succeeded: (rate.successes + missing) / rate.planned,
    first_try: { successes: atOnce, rate: atOnce / rate.planned },
    mean_score: sum(rows.map(({ score }) => score ?? 0)) / rate.planned,
    pass_at_k: passRates(plan, successes),
    ...(base.size > 0 && { base_pass_at_k: passRates(plan, baseSuccesses) }),
    failures_by_check: failuresByCheck(rows.filter(({ outcome }) => outcome === 'rejected').map(details.checks)),
    repeated_candidates: sum(
      [...byCandidate.values()].map((same) => (same.some((row) => row.case !== same[0]?.case) ? same.length : 0)),
    ),
    usage,
    usage_lower_bound: isLowerBound || tried.some((row) => row.usage_lower_bound),
    cached: countMarked(rows, 'cached'),
    truncated: countMarked(rows, 'truncated'),
    ...(agreements.size > 0 && {
      reconciliation: Object.fromEntries(Agreement.options.map((each) => [each, agreements.get(each) ?? 0])) as Record<
        Agreement,
        number
      >,
    }),
    ...timeAndTokens(rows.map(details.tries), rate.successes),
    ...totalCosts(rows.flatMap(details.tries), rate.successes, details.prices(id)),
  };
}

function passRates({ repetitions, dataset, analysis }: PlanOutline, successes: number[]): SystemSummary['pass_at_k'] {
  return [...K_VALUES.filter((k) => k < repetitions), repetitions].map((k) => ({
    k,
    rate: passAtK(successes, repetitions, k),
    ...(dataset.benchmark && passAtKInterval(successes, repetitions, k, analysis.confidence)),
  }));
}

function countMarked(rows: readonly AttemptRow[], mark: 'cached' | 'truncated'): number | null {
  return rows.some((row) => typeof row[mark] === 'boolean') ? rows.filter((row) => row[mark]).length : null;
}

function strata(plan: PlanOutline, label: string, systems: SystemSummary[], successes: Successes): Stratum[] {
  return [...Map.groupBy(plan.cases, (each) => each.strata[label] ?? null)]
    .sort(([a], [b]) =>
      a === null || b === null ? Number(a === null) - Number(b === null) : a.localeCompare(b, 'en', { numeric: true }),
    )
    .map(([value, cases]) => ({
      label,
      value,
      cases: cases.length,
      systems: systems.map(({ id }) => ({
        id,
        ...countRate(successes(id, cases), plan.repetitions, plan.analysis.confidence),
      })),
    }));
}

function tally(items: readonly string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return counts;
}
