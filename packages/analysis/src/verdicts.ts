import { type Check, type EvaluationRecord, EvaluationRow, type Finding, type Verdict } from '@exgen/protocol';

export function verdictKey(caseId: string, candidateDigest: string): string {
  return `${candidateDigest} ${caseId}`;
}

/** Each once, in their order. */
export function failedCheckIds(checks: readonly Check[] | null | undefined): string[] {
  return [...new Set(checks?.flatMap(({ id, status }) => (status === 'fail' ? id : [])))];
}

/**
 * What `keep` makes of the verdicts of one identity that count, by `verdictKey`. That is the first one other than `error`
 * or, failing that, the last error.
 */
export function effectiveVerdicts<Kept extends { verdict: Verdict }>(
  evaluations: Iterable<EvaluationRecord>,
  keep: (record: EvaluationRecord) => Kept,
): Map<string, Kept> {
  const effective = new Map<string, Kept>();
  for (const evaluation of evaluations) {
    const key = verdictKey(evaluation.case, evaluation.candidate_digest);
    if ((effective.get(key)?.verdict ?? 'error') === 'error') effective.set(key, keep(evaluation));
  }
  return effective;
}

/** Only the fields that the protocol names; the rest of a response is private evidence. */
export function toEvaluationRow(
  evaluator: string,
  { case: caseId, candidate_digest, response }: EvaluationRecord,
): EvaluationRow {
  const isFigure = (entry: [string, unknown]): entry is [string, number | boolean] =>
    ['number', 'boolean'].includes(typeof entry[1]);
  // These schemas drop each test's `detail`, and whatever an evaluator gave under these names in another shape.
  const testResults = EvaluationRow.shape.test_results.safeParse(response.test_results).data;
  const extractedCode = EvaluationRow.shape.extracted_code.safeParse(response.extracted_code).data;
  return {
    evaluator,
    case: caseId,
    candidate_digest,
    verdict: response.verdict,
    score: response.score ?? null,
    checks: (response.checks ?? []).map(({ id, status, message, findings }) => ({
      id,
      status,
      message: message ?? null,
      findings: (findings ?? []).map(toFinding),
    })),
    metrics: Object.fromEntries(Object.entries(response.metrics ?? {}).filter(isFigure)),
    fingerprint: response.fingerprint || null,
    ...(testResults && { test_results: testResults }),
    ...(extractedCode && { extracted_code: extractedCode }),
  };
}

/** Most findings have none of the last four fields, so those are left out when they are empty. */
function toFinding({ message, file, line, end_line, category, related, diff }: Finding): Finding {
  return {
    message,
    file: file ?? null,
    line: line ?? null,
    ...(end_line && { end_line }),
    ...(category && { category }),
    ...(related?.length && {
      related: related.map(({ file, line, end_line }) => ({ file, line: line ?? null, ...(end_line && { end_line }) })),
    }),
    ...(diff && { diff }),
  };
}
