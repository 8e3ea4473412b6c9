import { verdictKey } from '@exgen/analysis';
import { type AttemptRow, type EvaluationRow, primaryIds } from '@exgen/protocol';
import { deriveAgain, type Release } from '@exgen/release';
import type { VerdictComparison } from './compare.ts';

interface Rate {
  planned: number;
  successes: number;
  rate: number;
}

export interface SystemRates {
  id: string;
  published: Rate;
  /** This and the rest are of the cases that were looked at. */
  published_on_cases: Rate;
  /** Null while an attempt is not judged. */
  reproduced: Rate | null;
  confirmed_successes: number;
  /** Attempts with a published verdict that is not known again. */
  not_judged: number;
}

/** Derives the outcomes from the published tries and the new verdicts, by the function that gave the published ones. */
export function reproducedRates(
  release: Release,
  cases: ReadonlySet<string>,
  compared: ReadonlyMap<EvaluationRow, VerdictComparison>,
): SystemRates[] {
  const { plan, attempts, summary } = release;
  const primary = [...compared].filter(([{ evaluator }]) => primaryIds(plan.analysis).includes(evaluator));
  const evaluations = primary.flatMap(([row, { verdict }]) =>
    verdict.reproduced ? [{ ...row, verdict: verdict.reproduced }] : [],
  );
  const published = new Set(primary.map(([row]) => verdictKey(row.case, row.candidate_digest)));
  const again = deriveAgain({ ...release, evaluations }).attempts;
  return summary.systems.map(({ id, planned, successes, rate }) => {
    const own = (rows: readonly AttemptRow[]) => rows.filter((row) => row.system === id && cases.has(row.case));
    const reproduced = successRate(own(again));
    const open = own(again).filter(
      (row) => row.outcome === 'not_evaluated' && published.has(verdictKey(row.case, row.candidate_digest ?? '')),
    );
    return {
      id,
      published: { planned, successes, rate },
      published_on_cases: successRate(own(attempts)),
      reproduced: open.length === 0 ? reproduced : null,
      confirmed_successes: reproduced.successes,
      not_judged: open.length,
    };
  });
}

function successRate(rows: readonly AttemptRow[]): Rate {
  const successes = rows.filter(({ outcome }) => outcome === 'success').length;
  return { planned: rows.length, successes, rate: successes / rows.length };
}
