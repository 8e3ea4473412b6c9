import type { CourseRules, ImportedExercise, PlacedWaiver } from '@exgen/exercise';
import { type Check, count, type EvaluatorResponse, type Finding, fileError, suggest } from '@exgen/protocol';
import { PART_MISSING, SOLUTION_FAILS } from './check.ts';
import { CHECK_IDS } from './evaluator.ts';
import { respond } from './response.ts';

const NOT_JUDGED = 'What is waived kept other checks from running, so there is no verdict.';

/**
 * The response as the course sees it: with the original's files and lines, and after what its `exgen.yaml` says.
 * Only commands that read a course call this. An evaluator never does, so no candidate can waive anything.
 */
export function inCourse(
  response: EvaluatorResponse,
  imported: ImportedExercise,
): EvaluatorResponse & { notes: string[] } {
  const { waivers, starterPasses }: CourseRules = imported.rules ?? { waivers: [], starterPasses: false };
  waivers.forEach(requireKnownCheck);
  const doesPass = response.checks?.some(({ id, status }) => id === 'starter-fails' && status === 'fail');
  const isRefactoring = starterPasses || (imported.isRefactoring && doesPass);
  const located = (response.checks ?? []).map((check) =>
    locate(isRefactoring ? asRefactoring(check) : check, imported),
  );
  const notes: string[] = [];
  const checks = located.map((check) =>
    waivers.filter((waiver) => waiver.check === check.id).reduce((rest, waiver) => waive(rest, waiver, notes), check),
  );
  const promises = response.promises?.map((each) => ({
    ...imported.inOriginal(each),
    line: imported.inOriginal(each).line ?? 1,
  }));
  const isChanged = checks.some(({ status }, at) => status !== response.checks?.[at]?.status);
  const verdict = isChanged && response.verdict !== 'error' ? judgeAgain(checks, response) : {};
  return { ...response, checks, promises, ...verdict, notes: [...imported.notes, ...notes] };
}

function judgeAgain(checks: Check[], { message }: EvaluatorResponse): Partial<EvaluatorResponse> {
  const { verdict, score } = respond(checks, {});
  const isBlocked = checks.some((check) => [SOLUTION_FAILS.message, PART_MISSING.message].includes(check.message));
  // With a message, a check could not run. Only the failure made that harmless.
  const reason = message ?? (isBlocked ? NOT_JUDGED : undefined);
  return verdict === 'accepted' && reason ? { verdict: 'error', score: null, message: reason } : { verdict, score };
}

function locate(check: Check, imported: ImportedExercise): Check {
  const findings = check.findings?.map((finding) => ({
    ...imported.inOriginal(finding),
    related: finding.related?.map((place) => imported.inOriginal(place)),
  }));
  return { ...check, findings };
}

/** Its starter is a working program, so that must pass, and gives nothing away. */
function asRefactoring(check: Check): Check {
  const { id, status, message, findings } = check;
  if (id === 'starter-fails' && status === 'fail')
    return { id, status: 'pass', message: 'The starter passes every test, as it may in a refactoring exercise.' };
  if (id === 'starter-fails' && status !== 'skip')
    return { ...check, status: 'fail', message: `exgen.yaml says that the starter passes. ${message}` };
  if (id !== 'no-leak' || !findings?.length) return check;
  const others = findings.filter(({ file }) => !file?.startsWith('starter/'));
  return others.length > 0
    ? { ...check, findings: others }
    : { id, status: 'pass', message: 'Only the starter resembles the solution, as it may in a refactoring exercise.' };
}

/** A check keeps its status until all of its findings are waived. */
function waive(check: Check, waiver: PlacedWaiver, notes: string[]): Check {
  const { id, status, findings } = check;
  const isWhole = waiver.file === undefined && waiver.line === undefined && waiver.finding === undefined;
  const left = (findings ?? []).filter((finding) => !isWhole && !matches(waiver, finding));
  const waived = (findings?.length ?? 0) - left.length;
  if (status === 'skip') return check;
  if (status === 'pass' || (!isWhole && waived === 0)) {
    if (waiver.exercise !== undefined)
      notes.push(`The waiver at ${waiver.place.file}:${waiver.place.line} waives nothing here.`);
    return check;
  }
  notes.push(`waived ${isWhole ? id : `${count(waived, 'finding')} of ${id}`}: ${waiver.reason}`);
  return left.length > 0 ? { ...check, findings: left } : { id, status: 'skip', message: `Waived: ${waiver.reason}` };
}

function matches({ file, line, finding: text }: PlacedWaiver, finding: Finding): boolean {
  const isInFile = file === undefined || file === finding.file || new Bun.Glob(file).match(finding.file ?? '');
  const hasText = text === undefined || [finding.message, finding.diff].some((own) => own?.includes(text));
  return isInFile && hasText && (line === undefined || line === finding.line);
}

function requireKnownCheck({ check, place }: PlacedWaiver): void {
  if (!CHECK_IDS.includes(check))
    throw fileError(place.file, `There is no check "${check}".`, suggest(check, CHECK_IDS), place.line);
}
