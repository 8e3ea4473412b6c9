import type { EvalEnd, ResultFiles } from '@exgen/eval-protocol';
import { displayPath } from '@exgen/files';
import { count } from '@exgen/protocol';
import { answer, note, print, warn } from '@exgen/terminal';
import type { JsonFlag } from '../command.ts';
import { warnOfErrors } from './evaluation.ts';
import { sayWhyUnfinished } from './status.ts';
import { printSummary } from './summary.ts';

/** Returns the exit code. */
export function concludeEval(end: EvalEnd, flags: JsonFlag): number {
  const { state, reasons, folder, evaluators, summary, files } = end;
  answer(flags, { ending: state, reasons, run: folder, ...files, evaluators, summary }, () => {
    printSummary(summary);
    print(`\nRun      ${displayPath(folder)}`);
    if (files?.results) print(`Results  ${displayPath(files.results)}`);
    if (files?.preview) print(`Preview  ${displayPath(files.preview)}`);
  });
  warnOfErrors(evaluators);
  if (files) warnOfUnscored(files);
  return sayWhyUnfinished(end);
}

export function noteRewritten(files: ResultFiles): void {
  for (const file of [files.results, files.preview]) if (file) note(`Wrote ${displayPath(file)}`);
  warnOfUnscored(files);
}

function warnOfUnscored({ rows, unscored }: ResultFiles): void {
  if (unscored > 0)
    warn(`No score for ${unscored} of ${count(rows, 'row')}: evaluation_score is null there, and "error" says why.`);
}
