import { decidingVerdicts, verdictKey } from '@exgen/analysis';
import {
  type AttemptRow,
  attemptId,
  type Check,
  type EvaluationRow,
  formatProblem,
  type Problem,
  type PublicCase,
  primaryIds,
  type TryRow,
} from '@exgen/protocol';
import { deriveAgain, type Release, readRelease } from '@exgen/release';
import { systemLetters } from './letters.ts';

/** A release, with what a page looks up in it. Candidates stay on disk until a page asks for one. */
export interface Site extends Release {
  folder: string;
  title: string;
  /** A letter that stands for the system where its name would not fit, in the order of the rates. */
  systemKey(system: string): string;
  /** Undefined when briefs are withheld. */
  findCase(id: string): PublicCase | undefined;
  attemptAt(caseId: string, system: string, repetition: number): AttemptRow;
  triesFor(attempt: AttemptRow): TryRow[];
  /** Those of the primary evaluators first. */
  evaluationsFor(attempt: AttemptRow): EvaluationRow[];
  /** The checks of the primary evaluators that rejected it. */
  rejectingChecks(attempt: AttemptRow): Check[];
}

let loaded: Site | undefined;

/** The release that is being built, which `buildSite` has verified. */
export function loadSite(): Site {
  loaded ??= load(process.env.EXGEN_RELEASE ?? '');
  return loaded;
}

function load(folder: string): Site {
  const problems: Problem[] = [];
  const release = readRelease(folder, problems);
  if (!release) throw new Error(problems.map(formatProblem).join('\n'));
  const isPrimary = ({ evaluator }: EvaluationRow): number =>
    Number(primaryIds(release.plan.analysis).includes(evaluator));
  const cases = new Map(release.cases.map((each) => [each.id, each]));
  const attempts = new Map(release.attempts.map((row) => [row.attempt_id, row]));
  const tries = Map.groupBy(release.tries, ({ attempt_id }) => attempt_id);
  const evaluations = Map.groupBy(
    release.evaluations.toSorted((a, b) => isPrimary(b) - isPrimary(a)),
    (row) => verdictKey(row.case, row.candidate_digest),
  );
  const deciding = decidingVerdicts(release.plan.analysis, release.evaluations);
  const keyOf = (attempt: AttemptRow): string => verdictKey(attempt.case, attempt.candidate_digest ?? '');
  return {
    ...release,
    // The figures are those that it stored. An earlier format drew its claims from them by other rules.
    summary: deriveAgain(release).summary,
    folder,
    title: release.plan.title ?? release.plan.id,
    systemKey: systemLetters(release.summary),
    findCase: (id) => cases.get(id),
    // A release that verifies has a row for every case, system and repetition.
    attemptAt: (...place) => attempts.get(attemptId(...place)) as AttemptRow,
    triesFor: ({ attempt_id }) => tries.get(attempt_id) ?? [],
    evaluationsFor: (attempt) => evaluations.get(keyOf(attempt)) ?? [],
    rejectingChecks: (attempt) => (attempt.outcome === 'rejected' ? (deciding.get(keyOf(attempt))?.checks ?? []) : []),
  };
}
