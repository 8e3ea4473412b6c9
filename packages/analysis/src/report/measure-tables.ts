import { formatLevel, formatPercent, type Summary } from '@exgen/protocol';
import type { Metric } from '../metrics.ts';
import type { MeanEstimate } from '../statistics/means.ts';
import { type Column, formatNumber, layOut, type Table } from './table.ts';

/** What people made of one sample. */
export interface Ratings {
  sample: string;
  /** Who rated what, and how well they agreed. */
  note: string;
  rows: (MeanEstimate & { criterion: string; system: string; isShare: boolean })[];
}

export interface Measures {
  metrics?: readonly Metric[];
  ratings?: readonly Ratings[];
}

const UNTESTED = 'They test no difference, and are not corrected for the number of rows.';

export function metricsTable({ confidence }: Summary, { metrics = [] }: Measures): Table {
  const largest = new Map<string, number>();
  for (const { name, mean } of metrics) largest.set(name, Math.max(largest.get(name) ?? 0, Math.abs(mean)));
  return {
    title: 'Metrics',
    caption: `Means over the attempts that have the metric, accepted or not, so a system's may rest on other cases than another's. Intervals take the case as the unit: Student's t, or Wilson's for a share. One case, or cases that do not differ, give none. ${UNTESTED}`,
    textColumns: 2,
    ...layOut(metrics, [
      ['Metric', ({ name }) => name],
      ['System', ({ system }) => system],
      ...meanColumns<Metric>(confidence, (value, { name, isShare }) =>
        isShare ? formatPercent(value) : formatToScale(value, largest.get(name) ?? 0),
      ),
    ]),
    records: metrics.map(({ name, isShare: _, ...figures }) => ({ metric: name, ...figures })),
  };
}

export function ratingsTable({ confidence }: Summary, { ratings = [] }: Measures): Table {
  const rows = ratings.flatMap(({ sample, rows }) => rows.map((row) => ({ sample, ...row })));
  return {
    title: 'Human ratings',
    caption: `Of a blinded sample. Each rated attempt weighs the same, however many people rated it. Intervals are Wilson's on the scale of the criterion, with the case as the unit. ${UNTESTED}`,
    textColumns: ratings.length > 1 ? 3 : 2,
    ...layOut(rows, [
      ratings.length > 1 && ['Sample', ({ sample }) => sample],
      ['Criterion', ({ criterion }) => criterion],
      ['System', ({ system }) => system],
      ...meanColumns<(typeof rows)[number]>(confidence, (value, { isShare }) =>
        isShare ? formatPercent(value) : value.toFixed(2),
      ),
    ]),
    records: rows.map(({ isShare: _, ...figures }) => figures),
    notes: ratings.map(({ note }) => note),
  };
}

function meanColumns<Row extends MeanEstimate>(
  confidence: number,
  show: (value: number, row: Row) => string,
): Column<Row>[] {
  return [
    ['Attempts', ({ attempts }) => formatNumber(attempts)],
    ['Cases', ({ cases }) => formatNumber(cases)],
    ['Mean', (row) => show(row.mean, row)],
    [
      `${formatLevel(confidence)} interval`,
      (row) => (row.low === null || row.high === null ? 'none' : `${show(row.low, row)} to ${show(row.high, row)}`),
    ],
  ];
}

/** With the decimals that give `scale` three digits, so that the rows of one metric line up. */
function formatToScale(value: number, scale: number): string {
  const digits = scale > 0 ? Math.min(20, Math.max(0, 2 - Math.floor(Math.log10(scale)))) : 0;
  return value.toLocaleString('en-US', {
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
    signDisplay: 'negative',
  });
}
