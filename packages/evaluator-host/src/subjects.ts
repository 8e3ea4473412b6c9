import { attemptsWithTries, keepEffective, verdictKey } from '@exgen/analysis';
import type { Ledger, TryId } from '@exgen/ledger';
import type { EvaluatorResponse, PlannedEvaluator, RunScan } from '@exgen/protocol';

/** A case and a candidate, which get one verdict however many attempts share them. */
export interface Subject {
  case: string;
  digest: string;
  /** The first try that delivered it. */
  from: TryId;
}

/** A command gets only candidates that have every part. A built-in gets the others too, and says what they lack. */
export function subjectsOf(scan: RunScan, { command }: PlannedEvaluator): Subject[] {
  const byPlace = new Array<Subject | undefined>(scan.plan.attempts.length);
  for (const [attempt, tries, place] of attemptsWithTries(scan)) {
    const candidate = tries.at(-1)?.candidate;
    if (!candidate?.digest || (command && candidate.missing.length > 0)) continue;
    const from = { attempt_id: attempt.id, number: tries.length };
    byPlace[place] = { case: attempt.case, digest: candidate.digest, from };
  }
  const subjects = new Map<string, Subject>();
  for (const subject of byPlace) if (subject && !subjects.has(keyOf(subject))) subjects.set(keyOf(subject), subject);
  return [...subjects.values()];
}

/** Of each verdict that stands, all that the host needs. */
export type Standing = ReadonlyMap<string, Pick<EvaluatorResponse, 'verdict' | 'message'>>;

export function standingOf(ledger: Ledger, identity: number): Standing {
  return ledger.scanEvaluations(identity, (records) =>
    keepEffective(
      records,
      ({ response: { verdict, message } }) => ({ verdict, message }),
      ({ verdict }) => verdict,
    ),
  );
}

export function withoutVerdict(subjects: readonly Subject[], standing: Standing): Subject[] {
  return subjects.filter((subject) => (standing.get(keyOf(subject))?.verdict ?? 'error') === 'error');
}

export function keyOf(subject: Subject): string {
  return verdictKey(subject.case, subject.digest);
}
