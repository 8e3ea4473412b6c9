import { UNSANDBOXED } from '@exgen/analysis';
import type { Amended } from '@exgen/evaluator-host';
import { isFromMasking } from '@exgen/evaluator-host';
import { count, formatPercent } from '@exgen/protocol';
import type { Evaluated } from '@exgen/study';
import { print, printTable, warn } from '@exgen/terminal';

const MOST_ERRORS_SHOWN = 5;

export function printEvaluated({ evaluators, ...amended }: Evaluated, isAmended = false): void {
  printTable([
    ['Evaluator', 'Distinct candidates', 'Evaluated now', 'accepted', 'rejected', 'error'],
    ...evaluators.map(({ evaluator, candidates, evaluated, verdicts }) => [
      evaluator,
      candidates,
      evaluated,
      verdicts.accepted,
      verdicts.rejected,
      verdicts.error,
    ]),
  ]);
  if (isAmended) printAmended(amended);
  if (evaluators.some(({ isolation }) => isolation === 'none')) print(`\n${UNSANDBOXED}`);
  warnOfErrors(evaluators);
}

export function printAmended({ changed, changed_verdicts, changed_rates }: Amended): void {
  const section = (header: string[], rows: string[][]): void => {
    if (rows.length === 0) return;
    print('');
    printTable([header, ...rows]);
  };
  if (changed.length + changed_verdicts.length === 0) print('\nNo verdict and no outcome changed.');
  section(
    ['Attempt', 'Evaluator', 'Verdict before', 'Verdict now', 'Checks that differ'],
    changed_verdicts.map((each) => [each.attempt_id, each.evaluator, each.before, each.after, each.checks.join(', ')]),
  );
  // Another primary evaluator changes outcomes, and no verdict.
  const listed = new Set(changed_verdicts.map(({ attempt_id }) => attempt_id));
  section(
    ['Attempt', 'Outcome before', 'Outcome now'],
    changed
      .filter(({ attempt_id }) => !listed.has(attempt_id))
      .map((each) => [each.attempt_id, each.before, each.after]),
  );
  section(
    ['System', 'Rate before', 'Rate now'],
    changed_rates.map(({ system, before, after }) => [system, formatPercent(before), formatPercent(after)]),
  );
}

export function warnOfErrors(evaluators: Evaluated['evaluators']): void {
  for (const { evaluator, errors } of evaluators) {
    for (const [isMasked, same] of Map.groupBy(errors, isFromMasking)) {
      const lines = same
        .slice(0, MOST_ERRORS_SHOWN)
        .map(({ message, candidates }) => `  ${count(candidates, 'candidate')}: ${message}`);
      const what = isMasked
        ? 'has no verdict on candidates that were saved with a secret masked. Evaluating again does not restore them: ' +
          'keep the secret out of them or give it a random value, and start a new run.'
        : 'could not judge some candidates, and will try them again when it is next run.';
      warn(`${evaluator} ${what}\n${lines.join('\n')}`);
    }
  }
}
