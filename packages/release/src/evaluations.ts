import { compareText, Digest, digestBytes, type EvaluationRow, type Finding } from '@exgen/protocol';
import type { Redactor } from './redactor.ts';

/** What a release withholds of one evaluator's verdicts. */
export interface Withholding {
  /** It is a command that saw withheld briefs or hidden tests. Built-ins quote no test, and name nothing after a case. */
  sawSecrets: boolean;
  allCandidates: boolean;
  /** By their digests. */
  candidates: ReadonlySet<string>;
}

/** The rows of one evaluator. */
export function publicEvaluations(
  rows: readonly EvaluationRow[],
  withholding: Withholding,
  redactor: Redactor,
): EvaluationRow[] {
  const general = redactor.isRestricted ? new Set() : namesOfSeveralCases(rows);
  const name = (kind: string, text: string): string =>
    withholding.sawSecrets && !general.has(text) ? redactor.name(kind, text) : text;
  return (
    rows
      .map((row) => publicEvaluation(row, withholding, redactor, name))
      // The order of the digests as they were would tell of them.
      .sort((a, b) => compareText(a.candidate_digest, b.candidate_digest) || compareText(a.case, b.case))
  );
}

/** A check or a metric that several cases share does not quote the hidden tests of one. */
function namesOfSeveralCases(rows: readonly EvaluationRow[]): Set<string> {
  const [first, shared] = [new Map<string, string>(), new Set<string>()];
  for (const row of rows) {
    for (const name of [...row.checks.map(({ id }) => id), ...Object.keys(row.metrics)]) {
      if ((first.get(name) ?? row.case) !== row.case) shared.add(name);
      else first.set(name, row.case);
    }
  }
  return shared;
}

function publicEvaluation(
  row: EvaluationRow,
  withholding: Withholding,
  redactor: Redactor,
  name: (kind: string, text: string) => string,
): EvaluationRow {
  const { scrub, isIn } = redactor.paths;
  const showsMessages = !redactor.isRestricted && !withholding.sawSecrets;
  const showsCode = showsMessages && !withholding.allCandidates && !withholding.candidates.has(row.candidate_digest);
  const { extracted_code: code } = row;
  return {
    evaluator: row.evaluator,
    case: row.case,
    candidate_digest: redactor.digest(row.candidate_digest),
    verdict: row.verdict,
    score: row.score,
    checks: row.checks.map(({ id, status, message, findings }) => ({
      id: scrub(name('check', id)),
      status,
      message: showsMessages && message ? scrub(message) : null,
      findings: (showsMessages ? (findings ?? []) : []).map((each) => publicFinding(each, scrub, showsCode)),
    })),
    metrics: Object.fromEntries(Object.entries(row.metrics).map(([key, value]) => [scrub(name('metric', key)), value])),
    fingerprint: row.fingerprint && publicFingerprint(row.fingerprint, withholding, redactor),
    test_results: row.test_results?.map(({ test, status, time_ms, error }) => ({
      test,
      status,
      time_ms,
      error: showsMessages && error ? scrub(error) : undefined,
    })),
    // Scrubbed code would be another program.
    extracted_code: showsCode && code && !isIn(code.text) ? { file: scrub(code.file), text: code.text } : undefined,
  };
}

/** A fingerprint is any text. Scrubbing could make two of them equal, and a digest cannot. */
function publicFingerprint(text: string, { sawSecrets, allCandidates }: Withholding, redactor: Redactor): string {
  if (redactor.isRestricted) return redactor.digest(text);
  const isPrivate = sawSecrets || allCandidates ? !Digest.safeParse(text).success : redactor.paths.scrub(text) !== text;
  return isPrivate ? digestBytes(text) : text;
}

function publicFinding(finding: Finding, scrub: (text: string) => string, showsCode: boolean): Finding {
  const { message, file, line, end_line, category, related, diff } = finding;
  return {
    message: scrub(message),
    file: file && scrub(file),
    line,
    end_line,
    category: category && scrub(category),
    related: related?.map((place) => ({ ...place, file: scrub(place.file) })),
    diff: diff && showsCode ? scrub(diff) : undefined,
  };
}
