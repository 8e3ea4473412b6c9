import { caveatsOf, costNotes, costTable, describeContrast, scoreTable } from '@exgen/analysis';
import { count, formatInterval, formatLevel, formatPercent, type Summary, type SystemSummary } from '@exgen/protocol';
import { paint, print, printTable } from '../terminal.ts';
import { printOutcomes } from './status.ts';

export function printSummary(summary: Summary): void {
  const { id, cases, repetitions, primary, confidence, systems, contrasts, strata } = summary;
  const interval = `${formatLevel(confidence)} interval`;
  const rateCells = (rate: Summary['strata'][number]['systems'][number]): string[] => [
    rate.id,
    `${rate.successes}/${rate.planned}`,
    formatPercent(rate.rate),
    formatInterval(rate),
  ];
  print(`${id}: ${count(cases, 'case')} × ${count(repetitions, 'repetition')}, judged by ${primary}\n`);
  printTable([['System', 'Successes', 'Rate', interval], ...systems.map(rateCells)]);
  const [scoreHeader = [], ...scores] = scoreTable(summary);
  printSection(scoreHeader, scores);
  for (const contrast of contrasts) {
    const { claim, evidence } = describeContrast(contrast, summary);
    print(`\n${claim}\n${evidence}`);
  }
  print('');
  printOutcomes(systems);
  printSection(
    ['System', 'Failed check', 'Attempts'],
    systems.flatMap((each) => Object.entries(each.failures_by_check).map((entry) => [each.id, ...entry])),
  );
  for (const [label, values] of Map.groupBy(strata, (each) => each.label)) {
    printSection(
      [label, 'System', 'Successes', 'Rate', interval],
      values.flatMap(({ value, systems }) => systems.map((each) => [value ?? '(none)', ...rateCells(each)])),
    );
  }
  printSection(['System', 'Model calls', 'Tokens'], systems.some(hasUsage) ? systems.map(usageCells) : []);
  const [costHeader = [], ...costs] = costTable(summary);
  printSection(costHeader, costs);
  for (const note of costNotes(summary)) print(note);
  const caveats = caveatsOf(summary);
  if (caveats.length > 0) print('');
  for (const { text } of caveats) print(paint.stdout('yellow', '!'), text);
}

function printSection(header: string[], rows: (string | number)[][]): void {
  if (rows.length === 0) return;
  print('');
  printTable([header, ...rows]);
}

function hasUsage({ usage }: SystemSummary): boolean {
  return [usage.model_calls, usage.total_tokens].some((figure) => figure !== null);
}

function usageCells({ id, usage, usage_lower_bound }: SystemSummary): string[] {
  const show = (figure: number | null): string =>
    figure === null ? '-' : `${usage_lower_bound ? '≥' : ''}${figure.toLocaleString('en-US')}`;
  return [id, show(usage.model_calls), show(usage.total_tokens)];
}
