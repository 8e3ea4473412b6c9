import {
  type Case,
  compareText,
  type EvaluationRow,
  type Finding,
  type PublicCase,
  type SolverReply,
} from '@exgen/protocol';
import type { CandidateSelection, PublicCandidate } from './candidates.ts';
import { listStrings, quoteScrubber, splitFiles } from './quotes.ts';
import type { Redactor } from './redactor.ts';

interface CaseFields {
  whole: Case;
  shown: PublicCase;
}

/** What a release withholds of one evaluator's verdicts. */
export interface Withholding {
  /** Built-ins quote no test, and name nothing after a case. */
  isCommand: boolean;
  hidesTests: boolean;
  /** By case id, unless they are published. */
  privateFields: ReadonlyMap<string, CaseFields>;
  /** The ids of those that are withheld. */
  cases: ReadonlySet<string>;
  candidates: CandidateSelection;
}

/** The rows of one evaluator. */
export function publicEvaluations(
  rows: readonly EvaluationRow[],
  withholding: Withholding,
  redactor: Redactor,
): EvaluationRow[] {
  const { isCommand, hidesTests, cases } = withholding;
  const general = sharedNames(
    rows.filter((row) => !cases.has(row.case)),
    hidesTests ? 2 : 1,
  );
  const name = (kind: string, text: string): string =>
    isCommand && !general.has(text) ? redactor.name(kind, text) : text;
  return (
    rows
      .map((row) => publicEvaluation(row, withholding, redactor, name))
      // The order of the digests as they were would tell of them.
      .sort((a, b) => compareText(a.candidate_digest, b.candidate_digest) || compareText(a.case, b.case))
  );
}

/** The checks and metrics that so many cases have. One that two share does not quote the hidden tests of one. */
function sharedNames(rows: readonly EvaluationRow[], fewest: number): Set<string> {
  const cases = new Map<string, Set<string>>();
  for (const row of rows)
    for (const name of [...row.checks.map(({ id }) => id), ...Object.keys(row.metrics)])
      cases.set(name, (cases.get(name) ?? new Set<string>()).add(row.case));
  return new Set([...cases].flatMap(([name, { size }]) => (size >= fewest ? name : [])));
}

function publicEvaluation(
  row: EvaluationRow,
  { isCommand, hidesTests, privateFields, cases, candidates }: Withholding,
  redactor: Redactor,
  name: (kind: string, text: string) => string,
): EvaluationRow {
  const { scrub, isIn } = redactor.paths;
  const candidate = candidates.find(row.candidate_digest, cases.has(row.case));
  const showsMessages = !cases.has(row.case) && !(isCommand && hidesTests);
  const showsCode = showsMessages && !candidate.isWithheld;
  const fields = isCommand ? privateFields.get(row.case) : undefined;
  const unquote =
    showsMessages && (candidate.partial || fields) ? withoutQuotes(candidate, fields) : (text: string): string => text;
  const clean = (text: string): string => scrub(unquote(text));
  const { extracted_code: code, fingerprint } = row;
  return {
    evaluator: row.evaluator,
    case: row.case,
    candidate_digest: candidate.digest,
    verdict: row.verdict,
    score: row.score,
    checks: row.checks.map(({ id, status, message, findings }) => ({
      id: scrub(name('check', id)),
      status,
      message: showsMessages && message ? clean(message) : null,
      findings: (showsMessages ? (findings ?? []) : []).map((each) => publicFinding(each, candidate, clean)),
    })),
    metrics: Object.fromEntries(Object.entries(row.metrics).map(([key, value]) => [scrub(name('metric', key)), value])),
    // A fingerprint is any text. Scrubbing could make two of them equal, and salting cannot.
    fingerprint:
      fingerprint && (showsCode && clean(fingerprint) === fingerprint ? fingerprint : redactor.digest(fingerprint)),
    test_results: row.test_results?.map(({ test, status, time_ms, error, detail, output }) => ({
      test,
      status,
      time_ms,
      error: showsMessages && error ? clean(error) : undefined,
      // A row has these only with --include-tests. An evaluator of the user's may quote tests of its own.
      detail: showsCode && !isCommand && detail ? clean(detail) : undefined,
      output: showsCode && !isCommand && output !== undefined ? clean(output) : undefined,
    })),
    // Scrubbed code would be another program.
    extracted_code:
      showsCode && code && !isIn(code.text) && unquote(code.text) === code.text
        ? { file: scrub(code.file), text: code.text }
        : undefined,
    promises: showsCode
      ? row.promises?.map(({ quote, file, line, input, expected, is_stated, status, tests }) => ({
          ...{ quote: clean(quote), file: clean(file), line, input: clean(input), expected: clean(expected) },
          ...{ is_stated, status, tests: tests.map(clean) },
        }))
      : undefined,
    solver: row.solver && {
      // They quote the candidate and solve it. Scrubbed, they would lead to another verdict.
      replies: showsCode && !isCommand ? publicReplies(row.solver.replies, clean, redactor) : undefined,
      usage: row.solver.usage,
    },
  };
}

function publicReplies(
  replies: SolverReply[] | undefined,
  clean: (text: string) => string,
  redactor: Redactor,
): SolverReply[] | undefined {
  if (replies?.some(({ text }) => clean(text) !== text)) return undefined;
  return replies?.map(({ request, text, ending, model, usage }) => {
    if (model) redactor.allow(model);
    return { request, text, ending, model: model && redactor.model(model), usage };
  });
}

function withoutQuotes(candidate: PublicCandidate, fields?: CaseFields): (text: string) => string {
  const { hidden, shown } = splitFiles(candidate.read());
  return quoteScrubber(
    [...hidden, ...listStrings(fields?.whole)].join('\n'),
    [...shown, ...listStrings(fields?.shown)].join('\n'),
  );
}

function publicFinding(
  finding: Finding,
  { isWithheld, partial }: PublicCandidate,
  clean: (text: string) => string,
): Finding {
  const { message, file, line, end_line, category, related, diff, witness } = finding;
  const isLeftOut = Boolean(file && partial?.left_out.includes(file.replace(/^\.\//, '')));
  return {
    // A witness gives away a result of the solution.
    message: isLeftOut
      ? 'This finding is on a file that the release leaves out.'
      : witness && isWithheld
        ? 'A wrong program passes every test.'
        : clean(message),
    file: file && clean(file),
    line,
    end_line,
    category: category && clean(category),
    related: related?.map((place) => ({ ...place, file: clean(place.file) })),
    diff: diff && !isWithheld && !isLeftOut ? clean(diff) : undefined,
    witness:
      witness && !isWithheld
        ? { input: clean(witness.input), expected: clean(witness.expected), got: clean(witness.got) }
        : undefined,
  };
}
