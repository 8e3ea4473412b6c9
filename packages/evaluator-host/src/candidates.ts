import { attemptsWithTries, effectiveVerdicts, verdictKey } from '@exgen/analysis';
import type { Ledger, TryId } from '@exgen/ledger';
import {
  type EvaluatorResponse,
  type PlannedEvaluator,
  type RunScan,
  type SolverRecord,
  solverRecordOf,
} from '@exgen/protocol';

/** A case and a candidate, which get one verdict however many attempts share them. */
export interface CaseCandidate {
  case: string;
  digest: string;
  /** The first try that delivered it. */
  from: TryId;
}

/** A command gets only candidates that have every part. A built-in gets the others too, and says what they lack. */
export function listCandidates(scan: RunScan, { command }: PlannedEvaluator): CaseCandidate[] {
  const byPlace = new Array<CaseCandidate | undefined>(scan.plan.attempts.length);
  for (const [attempt, tries, place] of attemptsWithTries(scan)) {
    const candidate = tries.at(-1)?.candidate;
    if (!candidate?.digest || (command && candidate.missing.length > 0)) continue;
    const from = { attempt_id: attempt.id, number: tries.length };
    byPlace[place] = { case: attempt.case, digest: candidate.digest, from };
  }
  const candidates = new Map<string, CaseCandidate>();
  for (const subject of byPlace)
    if (subject && !candidates.has(candidateKey(subject))) candidates.set(candidateKey(subject), subject);
  return [...candidates.values()];
}

/** Of each verdict that stands, all that the host needs. An `error` has the solver's replies, for the next evaluation. */
export type CurrentVerdicts = ReadonlyMap<
  string,
  Pick<EvaluatorResponse, 'verdict' | 'message'> & { solver?: SolverRecord }
>;

export function readVerdicts(ledger: Ledger, identity: number): CurrentVerdicts {
  return ledger.scanEvaluations(identity, (records) =>
    effectiveVerdicts(records, ({ response }) => {
      const { verdict, message } = response;
      return { verdict, message, solver: verdict === 'error' ? solverRecordOf(response) : undefined };
    }),
  );
}

export function withoutVerdict(candidates: readonly CaseCandidate[], verdicts: CurrentVerdicts): CaseCandidate[] {
  return candidates.filter((subject) => (verdicts.get(candidateKey(subject))?.verdict ?? 'error') === 'error');
}

export function candidateKey(subject: CaseCandidate): string {
  return verdictKey(subject.case, subject.digest);
}
