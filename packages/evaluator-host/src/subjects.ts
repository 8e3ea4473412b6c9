import { standingVerdicts, verdictKey } from '@exgen/analysis';
import type { TryId } from '@exgen/ledger';
import type { EvaluationRecord, PlannedEvaluator, RunRecords } from '@exgen/protocol';

/** A case and a candidate, which get one verdict however many attempts share them. */
export interface Subject {
  key: string;
  case: string;
  digest: string;
  /** The first try that delivered it. */
  from: TryId;
}

/** A command gets only candidates that have every part. A built-in gets the others too, and says what they lack. */
export function subjectsOf({ plan, tries }: RunRecords, { command }: PlannedEvaluator): Subject[] {
  const subjects = new Map<string, Subject>();
  for (const attempt of plan.attempts) {
    const last = tries.get(attempt.id)?.at(-1);
    const digest = last?.candidate?.digest;
    if (!last || !digest || (command && last.candidate?.missing.length)) continue;
    const key = verdictKey(attempt.case, digest);
    if (!subjects.has(key)) subjects.set(key, { key, case: attempt.case, digest, from: last });
  }
  return [...subjects.values()];
}

export function withoutVerdict(subjects: readonly Subject[], evaluations: readonly EvaluationRecord[]): Subject[] {
  const standing = standingVerdicts(evaluations);
  return subjects.filter(({ key }) => (standing.get(key)?.response.verdict ?? 'error') === 'error');
}
