import { UNSANDBOXED, wholeUsage } from '@exgen/analysis';
import type { CheckedExercise } from '@exgen/checks';
import { count, type ListedPromise, listSome } from '@exgen/protocol';
import { indent, paint, print, printChecks } from '@exgen/terminal';

const COLOURS = { accepted: 'green', rejected: 'red', error: 'yellow', waiting: 'yellow', refused: 'yellow' } as const;
const PROMISE_COLOURS = { tested: 'green', untested: 'yellow', broken: 'red', unknown: 'dim' } as const;

/** `faults` leaves out the checks that passed, and `checks` only their findings. */
export function printChecked(exercise: CheckedExercise, detail: 'faults' | 'checks' | 'all'): void {
  const { path, format, metrics, notes } = exercise;
  const word = statusWord(exercise);
  const skipped = word === 'accepted' ? (exercise.checks ?? []).filter(({ status }) => status === 'skip') : [];
  const facts = [
    format,
    typeof metrics?.tests === 'number' ? count(metrics.tests, 'test') : [],
    skipped.length > 0 ? `${count(skipped.length, 'check')} skipped` : [],
    exercise.cached ? 'cached' : [],
  ].flat();
  print(paint.stdout(COLOURS[word], word.padEnd(8)), path, paint.stdout('dim', `(${facts.join(', ')})`));
  for (const note of notes) print(paint.stdout('dim', indent(note, 2)));
  const checks = (exercise.checks ?? [])
    .filter(({ status }) => detail !== 'faults' || status === 'fail' || status === 'warn')
    .map((check) => (detail !== 'all' && check.status === 'pass' ? { ...check, findings: [] } : check));
  printChecks({ ...exercise, checks });
  if (detail !== 'faults') printPromises(exercise.promises ?? []);
  if (exercise.programs) printPrograms(exercise.programs);
}

function printPromises(promises: readonly ListedPromise[]): void {
  if (promises.length > 0) print(indent('Promises, and the tests that cover them:', 2));
  for (const { status, file, line, quote, tests } of promises) {
    print('   ', paint.stdout(PROMISE_COLOURS[status], status.padEnd(8)), `${file}:${line}: "${quote}"`);
    if (tests.length > 0) print(paint.stdout('dim', indent(listSome(tests), 13)));
  }
}

function printPrograms({ total, passing, groups }: NonNullable<CheckedExercise['programs']>): void {
  const differing = new Set(groups.flatMap(({ programs }) => programs)).size;
  print(
    indent(
      `Programs that pass every test: ${passing} of ${total}. Of those, different from the solution: ${differing}.`,
      2,
    ),
  );
  for (const { witness, programs, is_disputed } of groups)
    print(indent(`${witness.input}${is_disputed ? ' (disputed)' : ''}: ${programs.join(', ')}`, 4));
}

/** `alsoOfOne`: the verdicts have not been printed. */
export function printTotals(exercises: readonly CheckedExercise[], alsoOfOne = false): void {
  const totals = Object.keys(COLOURS).flatMap((word) => {
    const amount = exercises.filter((each) => statusWord(each) === word).length;
    return amount > 0 ? `${amount} ${word}` : [];
  });
  if (exercises.length > (alsoOfOne ? 0 : 1)) print(`\n${count(exercises.length, 'exercise')}: ${totals.join(', ')}.`);
  const { model_calls, input_tokens, output_tokens, cost } = wholeUsage(
    exercises.flatMap(({ solver }) => (solver?.usage.model_calls ? solver.usage : [])),
  );
  const used = [
    input_tokens !== null && count(input_tokens, 'input token'),
    output_tokens !== null && count(output_tokens, 'output token'),
    cost !== null && `a cost of ${cost}`,
  ].filter(Boolean);
  if (model_calls)
    print(`The solver gave ${count(model_calls, 'reply', 'replies')}${used.length > 0 ? `: ${used.join(', ')}` : ''}.`);
  if (exercises.some(({ isolation }) => isolation === 'none')) print(UNSANDBOXED);
}

function statusWord(exercise: CheckedExercise): keyof typeof COLOURS {
  if (exercise.solver?.open) return 'waiting';
  return exercise.refused ? 'refused' : exercise.verdict;
}
