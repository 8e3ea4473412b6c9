import { formatInterval, formatLevel, formatPercent, type Summary } from '@exgen/protocol';
import { layOut, type Table } from './table.ts';

/** The figures that papers on code benchmarks give. A benchmark that extends another has those of both. */
export function passTable({ benchmark, systems, confidence }: Summary): Table {
  const rows = systems.flatMap(({ id, pass_at_k, base_pass_at_k: base }) => [
    ...(base ?? []).map((each) => ({ id, tests: 'base', ...each })),
    ...(benchmark ? pass_at_k : []).map((each) => ({ id, tests: base ? 'base + plus' : 'all', ...each })),
  ]);
  const hasBase = systems.some(({ base_pass_at_k }) => base_pass_at_k);
  return {
    title: `pass@k on ${benchmark?.name}`,
    caption: "The unbiased estimate, averaged over the cases. Intervals are Wilson's, at an effective sample size.",
    textColumns: hasBase ? 3 : 2,
    ...layOut(rows, [
      ['System', ({ id }) => id],
      hasBase && ['Tests', ({ tests }) => tests],
      ['Measure', ({ k }) => `pass@${k}`],
      ['Rate', ({ rate }) => formatPercent(rate)],
      [`${formatLevel(confidence)} interval`, ({ low = null, high = null }) => formatInterval({ low, high })],
    ]),
    records: rows.map(({ id, tests, k, rate, low = null, high = null }) => ({ system: id, tests, k, rate, low, high })),
  };
}
