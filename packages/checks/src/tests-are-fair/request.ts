import { join } from 'node:path';
import { encodeText, type Tree } from '@exgen/files';
import { brief } from '../solver/findings.ts';
import { fenced, fillPrompt, showFiles } from '../solver/prompt.ts';
import type { Trial } from '../solver/trial.ts';
import { textFiles } from '../sources.ts';
import type { Failure } from './failures.ts';

const [LONGEST_MESSAGE, LONGEST_FILE, LONGEST_DATA] = [600, 30_000, 2000];
/** The programs that are described for one test. */
const MOST_SHOWN = 3;

export function fairnessPrompt({ context, handout, isIo }: Trial, failures: readonly Failure[]): string {
  return fillPrompt(join(import.meta.dirname, 'prompt.md'), {
    language: handout.language,
    statement: fenced(handout.statement),
    starter: showFiles('starter', handout.starter) || 'There is no starter.',
    tests: showFiles('tests', testFiles(context.bundle.tests, failures, isIo)),
    failures: failures.map(showFailure).join('\n\n'),
  });
}

/** Those of the failures, or all where a failure is placed in none. */
function testFiles(tests: Tree, failures: readonly Failure[], isIo: boolean): Tree {
  const stem = (path: string): string => (isIo ? path.replace(/\.\w+$/, '') : path);
  const named = failures.map(({ file = '' }) => stem(file));
  const isPlaced = isIo || named.every((file) => file.startsWith('tests/'));
  const longest = isIo ? LONGEST_DATA : LONGEST_FILE;
  return new Map(
    textFiles(tests)
      .filter(([path]) => !isPlaced || named.includes(`tests/${stem(path)}`))
      .map(([path, text]) => [path, encodeText(text.length > longest ? `${text.slice(0, longest)}\n[cut off]` : text)]),
  );
}

function showFailure({ name, file, line, programs }: Failure, at: number): string {
  const place = file?.startsWith('tests/') ? `, at ${file}${line ? `:${line}` : ''}` : '';
  const reports = programs.map(({ choice, message }) => ({
    choice,
    message: message.slice(0, LONGEST_MESSAGE).toWellFormed(),
  }));
  const distinct = reports.filter(
    ({ message }, index) => reports.findIndex((each) => each.message === message) === index,
  );
  const lines = distinct
    .slice(0, MOST_SHOWN)
    .map(
      ({ choice, message }) =>
        `${choice ? `The program's choice: ${brief(choice)}\n` : ''}The test's report: ${message}`,
    );
  return `Failure ${at + 1}:\n${fenced([`Test: ${name}${place}`, ...lines].join('\n'))}`;
}
