import { type EvaluationRow, type Summary, USAGE_FIELDS, type Usage } from '@exgen/protocol';
import { sumUsage } from './usage.ts';

/** A figure is known only if every part gave it. */
export function wholeUsage(parts: readonly Usage[]): Usage {
  const { usage } = sumUsage(parts);
  for (const field of USAGE_FIELDS) if (parts.some((part) => part[field] === null)) usage[field] = null;
  return usage;
}

/** What each evaluator's solver used for the verdicts that count. */
export function summariseSolvers(evaluations: readonly EvaluationRow[]): Pick<Summary, 'solvers'> {
  const asked = evaluations.flatMap(({ evaluator, solver }) =>
    solver?.usage.model_calls ? { evaluator, ...solver } : [],
  );
  const solvers = [...Map.groupBy(asked, ({ evaluator }) => evaluator)].map(([evaluator, rows]) => ({
    evaluator,
    verdicts: rows.length,
    usage: wholeUsage(rows.map(({ usage }) => usage)),
  }));
  return solvers.length > 0 ? { solvers } : {};
}
