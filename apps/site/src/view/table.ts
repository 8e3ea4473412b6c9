import { type AttemptRow, formatPercent } from '@exgen/protocol';
import type { Cell, TableRow } from '../browser/query.ts';
import { clip, formatNumber, formatTime } from './format.ts';
import { failedChecks, outcomeLabel, outcomeTone, SIGNS } from './outcomes.ts';
import { attemptPage } from './paths.ts';
import type { Site } from './site.ts';

/** One row of the attempt table, with a cell for each of `COLUMNS`. */
export function tableRow(site: Site, attempt: AttemptRow): TableRow {
  const { outcome, repetition, score, wall_time_ms, usage, usage_lower_bound } = attempt;
  const checks = failedChecks(site, attempt);
  const tone = outcomeTone(outcome);
  const title = site.findCase(attempt.case)?.title;
  const used = (amount: number | null): Cell => [
    (usage_lower_bound && amount !== null ? '≥' : '') + formatNumber(amount),
    amount,
  ];
  return {
    href: attemptPage(attempt.attempt_id),
    title: title === undefined || title === attempt.case ? undefined : clip(title, 200),
    tone,
    sign: SIGNS[tone],
    outcome,
    checks,
    cells: [
      attempt.case,
      attempt.system,
      [`${repetition}`, repetition],
      outcomeLabel(outcome),
      checks.join(', ') || (attempt.reason ?? ''),
      [score === null ? 'none' : formatPercent(score), score],
      [formatTime(wall_time_ms), wall_time_ms],
      used(usage.total_tokens),
      used(usage.cost),
    ],
  };
}
