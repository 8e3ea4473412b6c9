import { type Check, type EvaluationRow, type Finding, primaryIds } from '@exgen/protocol';
import type { Tone } from './outcomes.ts';
import type { Site } from './site.ts';

const MOST_FINDINGS = 40;

export const CHECK_TONES: Record<Check['status'], Tone> = { pass: 'good', fail: 'bad', warn: 'weak', skip: 'missing' };

/** What it means when a check of a primary evaluator fails, if the release says. */
export function checkSummary(check: string, { plan, manifest }: Site): string | undefined {
  const summaries = primaryIds(plan.analysis).flatMap((id) => Object.entries(manifest.check_summaries[id] ?? {}));
  return new Map(summaries).get(check);
}

export interface ShownFinding extends Finding {
  anchor: string;
  check: Check;
}

export interface ShownCheck extends Check {
  shown: ShownFinding[];
  leftOut: number;
}

/** The checks of one evaluation, those that failed first. `place` is its place among the attempt's evaluations. */
export function shownChecks({ checks }: EvaluationRow, place: number): ShownCheck[] {
  const order = ['fail', 'warn', 'pass', 'skip'];
  return checks
    .toSorted((a, b) => order.indexOf(a.status) - order.indexOf(b.status))
    .map((check, at) => {
      const findings = check.findings ?? [];
      const shown = findings
        .slice(0, MOST_FINDINGS)
        .map((finding, index) => ({ ...finding, check, anchor: `finding-${place + 1}-${at + 1}-${index + 1}` }));
      return { ...check, shown, leftOut: findings.length - shown.length };
    });
}
