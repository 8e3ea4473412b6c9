import type { Check, EvaluationRow, Finding } from '@exgen/protocol';
import type { Tone } from './outcomes.ts';
import type { Site } from './site.ts';

const MOST_FINDINGS = 40;

/** What the built-in evaluator `checks` means by a failure. */
const BUILT_IN_CHECKS = new Map(
  Object.entries({
    complete: 'A part is missing, or the statement is empty.',
    'solution-passes': 'The solution does not pass its own tests.',
    'starter-fails': 'The starter already passes every test.',
    'known-programs': 'A program that is labelled right or wrong is judged otherwise.',
    'no-leak': 'The starter or the statement gives the solution away.',
    deterministic: 'The results of the tests differ from run to run.',
    'kills-mutants': 'The tests miss too many faults that were planted in the solution.',
    'accepts-rewrites': 'The tests refuse a correct solution that is written differently.',
    'examples-hold': 'An example in the statement disagrees with the solution.',
    consistent: 'Statement, starter, solution and tests disagree on a name or type.',
    'meets-brief': 'The language or a demand of the case is not met.',
    solvable: 'No independent solver passes from statement and starter alone.',
  }),
);

export const CHECK_TONES: Record<Check['status'], Tone> = { pass: 'good', fail: 'bad', warn: 'weak', skip: 'missing' };

/** Undefined unless the primary evaluator is the built-in one: another may mean anything by the same id. */
export function meaningOf(check: string, { plan }: Site): string | undefined {
  const primary = plan.evaluators.find(({ id }) => id === plan.analysis.primary);
  return primary?.evaluator?.name === 'checks' ? BUILT_IN_CHECKS.get(check) : undefined;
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
export function checksOf({ checks }: EvaluationRow, place: number): ShownCheck[] {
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
