import {
  type Check,
  compareText,
  type EvaluationRecord,
  EvaluationRow,
  type Finding,
  type Isolation,
  type PlanOutline,
  primaryIds,
  type Verdict,
} from '@exgen/protocol';

export function verdictKey(caseId: string, candidateDigest: string): string {
  return `${candidateDigest} ${caseId}`;
}

/** Each once, in their order. */
export function failedCheckIds(checks: readonly Check[] | null | undefined): string[] {
  return [...new Set(checks?.flatMap(({ id, status }) => (status === 'fail' ? id : [])))];
}

/** How many of the verdicts failed each check, the most first. */
export function failuresByCheck(verdicts: readonly (readonly Check[])[]): Record<string, number> {
  const groups = Map.groupBy(verdicts.flatMap(failedCheckIds), (id) => id);
  const counts = [...groups].map(([id, { length }]) => [id, length] as const);
  return Object.fromEntries(counts.sort((a, b) => b[1] - a[1] || compareText(a[0], b[0])));
}

/**
 * The verdict that decides each candidate, by `verdictKey`. Every primary evaluator must accept, so one rejection
 * settles it whatever the others have yet to say. The score is the first one's, since scales differ.
 */
export function decidingVerdicts(
  analysis: PlanOutline['analysis'],
  evaluations: readonly EvaluationRow[],
): Map<string, EvaluationRow> {
  const ids = primaryIds(analysis);
  const byCandidate = Map.groupBy(
    ids.flatMap((id) => evaluations.filter(({ evaluator }) => evaluator === id)),
    (row) => verdictKey(row.case, row.candidate_digest),
  );
  const deciding = new Map<string, EvaluationRow>();
  for (const [key, rows] of byCandidate) {
    const { rejected, error } = Object.groupBy(rows, ({ verdict }) => verdict);
    const isWhole = ids.every((id) => rows.some(({ evaluator }) => evaluator === id));
    const decisive = rejected ?? error ?? (isWhole ? rows : []);
    const score = rows.find(({ evaluator }) => evaluator === ids[0])?.score ?? null;
    if (decisive[0]) deciding.set(key, { ...decisive[0], score, checks: decisive.flatMap(({ checks }) => checks) });
  }
  return deciding;
}

/** Candidates count as confined only if every primary evaluator confined them. */
export function primaryIsolation(plan: PlanOutline, ran: readonly { id: string; isolation: Isolation }[]): Isolation {
  const own = ran.filter(({ id }) => primaryIds(plan.analysis).includes(id)).map(({ isolation }) => isolation);
  return own.includes('none') ? 'none' : (own[0] ?? plan.isolation);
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
  mayQuoteTests = false,
): EvaluationRow {
  const isFigure = (entry: [string, unknown]): entry is [string, number | boolean] =>
    ['number', 'boolean'].includes(typeof entry[1]);
  // These schemas drop whatever an evaluator gave under these names in another shape.
  const testResults = EvaluationRow.shape.test_results
    .safeParse(response.test_results)
    .data?.map(({ detail, output, ...rest }) => (mayQuoteTests ? { ...rest, detail, output } : rest));
  const extractedCode = EvaluationRow.shape.extracted_code.safeParse(response.extracted_code).data;
  const [promises, solver] = [
    EvaluationRow.shape.promises.safeParse(response.promises).data,
    EvaluationRow.shape.solver.safeParse(response.solver).data,
  ];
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
    ...(promises && { promises }),
    ...(solver && { solver }),
  };
}

/** Most findings have none of the last five fields, so those are left out when they are empty. */
function toFinding({ message, file, line, end_line, category, related, diff, witness }: Finding): Finding {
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
    ...(witness && { witness: { input: witness.input, expected: witness.expected, got: witness.got } }),
  };
}
