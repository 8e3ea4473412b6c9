import { join, relative } from 'node:path';
import { count } from '@exgen/protocol';
import { indent, paint, print } from '@exgen/terminal';
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import type { StrengthenedExercise } from './paths.ts';

/** Without a destination, stdout is a patch that `git apply` takes: what is not a diff starts with `#`. */
export function printStrengthened({
  path,
  folder,
  paste,
  status,
  message,
  tests,
  files,
  disputed,
  untested,
  notes,
  written_to,
}: StrengthenedExercise): void {
  const summary = {
    strengthened: `${count(tests, 'new test')}${written_to && !paste ? `, written to ${written_to}` : ''}`,
    unchanged: 'no test to add',
    refused: `not strengthened. ${message}`,
    error: `not strengthened. ${message}`,
    waiting: `not strengthened yet. ${message}`,
  }[status];
  const remarks = disputed.map(
    ({ input, expected, got }) =>
      `No test for ${input}: nearly all programs agree on ${got}, and the solution on ${expected}. The input is unfair, or the solution is wrong.`,
  );
  const left = untested.map((quote) => `No test holds a program to "${quote}", and exgen could write none.`);
  for (const line of [`${path}: ${summary}`, ...notes, ...remarks, ...left].join('\n').split('\n')) print(`# ${line}`);
  if (paste) for (const line of paste.split('\n')) print(line);
  for (const { path: file, text, before } of files) {
    const name = relative('.', join(folder, file));
    if (written_to) print(indent(join(written_to, file), 2));
    else
      printPatch(
        createTwoFilesPatch(
          before === undefined ? '/dev/null' : `a/${name}`,
          `b/${name}`,
          before ?? '',
          text,
          undefined,
          undefined,
          { headerOptions: FILE_HEADERS_ONLY },
        ),
      );
  }
}

export function printAdvice(exercises: readonly StrengthenedExercise[]): void {
  const changed = exercises.filter(({ status }) => status === 'strengthened');
  if (changed.length === 0) return;
  print("# The expected values are the solution's. Read them before you trust them.");
  if (changed.some(({ files, written_to }) => files.length > 0 && !written_to))
    print('# Nothing was changed. Add --write to save the tests.');
}

function printPatch(patch: string): void {
  for (const line of patch.trimEnd().split('\n')) print(line.startsWith('+') ? paint.stdout('green', line) : line);
}
