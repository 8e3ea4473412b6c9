import type { Summary } from '@exgen/protocol';
import { formatMoney } from '../cost-sentences.ts';
import { formatNumber, layOut, type Table } from './table.ts';

export function solverTable({ solvers = [] }: Summary): Table {
  const known = (figure: number | null, format = formatNumber): string =>
    figure === null ? 'unknown' : format(figure);
  return {
    title: 'Solver',
    caption: "What an evaluator's model used for the verdicts that count. It is no part of any system's usage.",
    textColumns: 1,
    ...layOut(solvers, [
      ['Evaluator', ({ evaluator }) => evaluator],
      ['Verdicts', ({ verdicts }) => formatNumber(verdicts)],
      ['Model calls', ({ usage }) => known(usage.model_calls)],
      ['Input tokens', ({ usage }) => known(usage.input_tokens)],
      ['Output tokens', ({ usage }) => known(usage.output_tokens)],
      ['Billed cost', ({ usage }) => known(usage.cost, formatMoney)],
    ]),
    records: solvers.map(({ evaluator, verdicts, usage }) => ({ evaluator, verdicts, ...usage })),
  };
}
