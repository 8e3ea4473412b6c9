import { type AttemptRow, type ChangedCase, type Check, MISSING_OUTCOMES, type TryRow } from '@exgen/protocol';
import { decidingVerdicts, verdictKey } from '../verdicts.ts';
import { type Both, forBoth, type Side } from './side.ts';

interface Attempt extends AttemptRow {
  last: TryRow | undefined;
  failed: Check[];
}

/** The compared attempts of a system at a case, by repetition. */
export type AttemptsAt = (system: string, caseId: string) => Attempt[];

export function indexAttempts({ plan, attempts, tries, evaluations }: Side, repetitions: number): AttemptsAt {
  const lastTries = new Map(tries.map((row) => [row.attempt_id, row]));
  const verdicts = decidingVerdicts(plan.analysis, evaluations);
  const failedBy = (row: AttemptRow): Check[] => {
    const verdict =
      row.outcome === 'rejected' ? verdicts.get(verdictKey(row.case, row.candidate_digest ?? '')) : undefined;
    return verdict?.checks.filter(({ status }) => status === 'fail') ?? [];
  };
  const index = Map.groupBy(
    attempts
      .filter(({ repetition }) => repetition <= repetitions)
      .map((row) => ({ ...row, last: lastTries.get(row.attempt_id), failed: failedBy(row) })),
    (row) => `${row.system} ${row.case}`,
  );
  return (system, caseId) => index.get(`${system} ${caseId}`) ?? [];
}

/**
 * Whether one side took an attempt over from the other, or both did from a third run. The try tells: a run's id could
 * be that of another run, or of a link in a chain.
 */
export function sharesAttempt({ before, after }: Both<Attempt[]>): boolean {
  return after.some(({ last }, at) => {
    const other = before[at]?.last;
    const isCopy = last?.reused_from !== undefined || other?.reused_from !== undefined;
    return isCopy && last?.attempt_id === other?.attempt_id && last?.started_at === other?.started_at;
  });
}

/** A baseline may come from the cache, unless that makes it the very reply of the later side. */
export function countCached({ before, after }: Both<Attempt[]>): number {
  return after.filter(({ last }, at) => {
    const other = before[at]?.last;
    return last?.cached || (other?.cached && other.candidate_digest === last?.candidate_digest);
  }).length;
}

export function describeCase(id: string, attempts: Both<Attempt[]>): ChangedCase {
  const missing = forBoth((side) => attempts[side].filter(({ outcome }) => MISSING_OUTCOMES.includes(outcome)).length);
  const failures = forBoth((side) =>
    Map.groupBy(
      attempts[side].flatMap(({ attempt_id, failed }) =>
        failed
          .filter((check, at) => failed.findIndex((each) => each.id === check.id) === at)
          .map(({ id: check, message }) => ({ check, attempt_id, message: message ?? null })),
      ),
      ({ check }) => check,
    ),
  );
  return {
    case: id,
    ...forBoth((side) => attempts[side].filter(({ outcome }) => outcome === 'success').length),
    missing_before: missing.before,
    missing_after: missing.after,
    outcomes: Object.fromEntries(
      [...Map.groupBy(attempts.after, ({ outcome }) => outcome)].map(([outcome, rows]) => [outcome, rows.length]),
    ),
    now_failing: [...failures.after].flatMap(([check, rows]) =>
      rows.length > (failures.before.get(check)?.length ?? 0) ? rows.slice(0, 1) : [],
    ),
  };
}

/** A case got worse or better only if that is true whatever its missing results would have been. */
export function sortCases(cases: readonly ChangedCase[]): Record<'worse' | 'better' | 'undecided', ChangedCase[]> {
  const gain = ({ before, after }: ChangedCase): number => after - before;
  const {
    worse = [],
    better = [],
    undecided = [],
  } = Object.groupBy(cases, (each) => {
    if (gain(each) + each.missing_after < 0) return 'worse';
    if (gain(each) - each.missing_before > 0) return 'better';
    return each.missing_before + each.missing_after > 0 ? 'undecided' : 'same';
  });
  return {
    worse: worse.sort((a, b) => gain(a) - gain(b)),
    better: better.sort((a, b) => gain(b) - gain(a)),
    undecided,
  };
}
