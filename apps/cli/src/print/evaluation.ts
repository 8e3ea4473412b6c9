import { UNSANDBOXED } from '@exgen/analysis';
import { count } from '@exgen/protocol';
import type { Evaluated } from '@exgen/study';
import { print, printTable, warn } from '../terminal.ts';

const MOST_ERRORS_SHOWN = 5;

export function printEvaluated({ evaluators, changed }: Evaluated): void {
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
  if (changed.length > 0) {
    print('');
    printTable([
      ['Attempt', 'Before', 'After'],
      ...changed.map(({ attempt_id, before, after }) => [attempt_id, before, after]),
    ]);
  }
  if (evaluators.some(({ isolation }) => isolation === 'none')) print(`\n${UNSANDBOXED}`);
  warnOfErrors(evaluators);
}

export function warnOfErrors(evaluators: Evaluated['evaluators']): void {
  for (const { evaluator, errors } of evaluators.filter((each) => each.errors.length > 0)) {
    const lines = errors
      .slice(0, MOST_ERRORS_SHOWN)
      .map(({ message, candidates }) => `  ${count(candidates, 'candidate')}: ${message}`);
    warn(
      `${evaluator} could not judge some candidates, and will try them again when it is next run.\n${lines.join('\n')}`,
    );
  }
}
