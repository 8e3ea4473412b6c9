import { UNSANDBOXED } from '@exgen/analysis';
import type { CheckedExercise } from '@exgen/checks';
import { count, solverRecordOf } from '@exgen/protocol';
import { indent, paint, print, printChecks } from '@exgen/terminal';

const COLOURS = { accepted: 'green', rejected: 'red', error: 'yellow', waiting: 'yellow', refused: 'yellow' } as const;

/** `faults` leaves out the checks that passed, and `checks` only their findings. */
export function printChecked(exercise: CheckedExercise, detail: 'faults' | 'checks' | 'all'): void {
  const { path, format, metrics, notes } = exercise;
  const word = statusWord(exercise);
  const skipped = word === 'accepted' ? (exercise.checks ?? []).filter(({ status }) => status === 'skip') : [];
  const facts = [
    format,
    typeof metrics?.tests === 'number' ? count(metrics.tests, 'test') : [],
    skipped.length > 0 ? `${count(skipped.length, 'check')} skipped` : [],
  ].flat();
  print(paint.stdout(COLOURS[word], word.padEnd(8)), path, paint.stdout('dim', `(${facts.join(', ')})`));
  for (const note of notes) print(paint.stdout('dim', indent(note, 2)));
  const checks = (exercise.checks ?? [])
    .filter(({ status }) => detail !== 'faults' || status === 'fail' || status === 'warn')
    .map((check) => (detail !== 'all' && check.status === 'pass' ? { ...check, findings: [] } : check));
  printChecks({ ...exercise, checks });
  if (exercise.programs) printPrograms(exercise.programs);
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

export function printTotals(exercises: readonly CheckedExercise[]): void {
  const totals = Object.keys(COLOURS).flatMap((word) => {
    const amount = exercises.filter((each) => statusWord(each) === word).length;
    return amount > 0 ? `${amount} ${word}` : [];
  });
  if (exercises.length > 1) print(`\n${count(exercises.length, 'exercise')}: ${totals.join(', ')}.`);
  if (exercises.some(({ isolation }) => isolation === 'none')) print(UNSANDBOXED);
}

function statusWord(exercise: CheckedExercise): keyof typeof COLOURS {
  if (solverRecordOf(exercise)?.open) return 'waiting';
  return exercise.refused ? 'refused' : exercise.verdict;
}
