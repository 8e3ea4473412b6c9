import { describeFigure, GAP_MEANINGS, UNSANDBOXED } from '@exgen/analysis';
import { displayPath } from '@exgen/files';
import { formatDuration, type Reconciliation } from '@exgen/protocol';
import type { AttemptDetails } from '@exgen/results';
import { indent, paint, print, printChecks } from '@exgen/terminal';

export function printAttempt({ attempt, tries, evaluations }: AttemptDetails): void {
  const withReason = (word: string, reason: string | null): string => (reason ? `${word} (${reason})` : word);
  print(paint.stdout('bold', `${attempt.attempt_id}: ${withReason(attempt.outcome, attempt.reason)}`));
  for (const { try: number, status, reason, wall_time_ms, model, usage, message, files, reconciliation } of tries) {
    const figures = Object.entries(usage).flatMap(([name, figure]) => (figure === null ? [] : `${name} ${figure}`));
    const facts = [
      withReason(status, reason),
      wall_time_ms === null ? [] : formatDuration(wall_time_ms),
      model ?? [],
      figures,
    ].flat();
    print(`\nTry ${number}: ${facts.join(', ')}`);
    for (const line of [message ?? [], reconciliation ? traceLines(reconciliation) : [], files.map(displayPath)].flat())
      print(indent(line, 2));
  }
  for (const { evaluator, response } of evaluations) {
    print(`\nEvaluator ${evaluator}: ${response.verdict}`);
    printChecks(response);
  }
  if (attempt.isolation === 'none') print(`\n${UNSANDBOXED}`);
}

function traceLines({ status, gap, figures }: Reconciliation): string[] {
  return [
    `Usage against the trace: ${status}${gap ? ` (${GAP_MEANINGS[gap]})` : ''}`,
    ...figures.map((figure) => `  ${describeFigure(figure)}`),
  ];
}
