import { type Check, type EvaluationRow, type EvaluatorResponse, listSome, type Verdict } from '@exgen/protocol';

const SCORE_TOLERANCE = 1e-9;

interface Both<T> {
  published: T;
  reproduced: T;
}

/** One published verdict beside its repetition. What is not known is null. */
export interface VerdictComparison {
  result: 'same' | 'differs' | 'not_judged';
  /** Why the verdict is not known. */
  reason: string | null;
  verdict: { published: Verdict; reproduced: Verdict | null };
  score: Both<number | null>;
  /** Those with another status, and the message of the repetition. */
  checks: (Both<Check['status'] | null> & { id: string; message: string | null })[];
  tests: (Both<string | null> & { test: number })[];
}

export function notJudged({ verdict, score }: EvaluationRow, reason: string): VerdictComparison {
  return {
    result: 'not_judged',
    reason,
    verdict: { published: verdict, reproduced: null },
    score: { published: score, reproduced: null },
    checks: [],
    tests: [],
  };
}

/**
 * A verdict differs when it, its score, or the checks that fail are others. With checks `leftOut`, a failure of another
 * check still confirms a rejection, but nothing confirms an acceptance.
 */
export function compareVerdict(
  row: EvaluationRow,
  response: EvaluatorResponse,
  { leftOut, hasCheckNames, why }: { leftOut: readonly string[]; hasCheckNames: boolean; why?: string },
): VerdictComparison {
  if (response.verdict === 'error') return notJudged(row, response.message || 'The evaluator gave no reason.');
  const now = response.checks ?? [];
  const statusIn = (list: readonly Check[], id: string) => list.find((each) => each.id === id)?.status ?? null;
  const checks = [...new Set([...row.checks, ...now].map(({ id }) => id))]
    .filter((id) => hasCheckNames && !leftOut.includes(id))
    .map((id) => ({
      id,
      published: statusIn(row.checks, id),
      reproduced: statusIn(now, id),
      message: now.find((each) => each.id === id)?.message ?? null,
    }))
    .filter(({ published, reproduced }) => published !== reproduced);
  const outcomes = Array.isArray(response.test_results) ? response.test_results : [];
  const tests = (row.test_results ?? [])
    .map(({ test, status }, at) => ({ test, published: status, reproduced: outcomes[at]?.status ?? null }))
    .filter(({ published, reproduced }) => published !== reproduced);

  const isWhole = leftOut.length === 0;
  const verdict = isWhole || response.verdict === 'rejected' ? response.verdict : null;
  const score = isWhole ? (response.score ?? null) : null;
  const differs =
    (verdict !== null && verdict !== row.verdict) ||
    (isWhole && Math.abs((score ?? -1) - (row.score ?? -1)) > SCORE_TOLERANCE) ||
    checks.some(({ published, reproduced }) => published === 'fail' || reproduced === 'fail');
  return {
    result: differs ? 'differs' : verdict ? 'same' : 'not_judged',
    reason: verdict
      ? null
      : (why ?? `It rests on ${listSome(leftOut)}, which calls a model and was not run. No other check fails.`),
    verdict: { published: row.verdict, reproduced: verdict },
    score: { published: row.score, reproduced: score },
    checks,
    tests,
  };
}
