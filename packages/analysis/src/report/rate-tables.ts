import {
  count,
  describePrimary,
  formatInterval,
  formatLevel,
  formatPercent,
  primaryIds,
  type Stratum,
  type Summary,
  type SystemSummary,
} from '@exgen/protocol';
import { type Column, layOut, type Table } from './table.ts';

type Rate = Stratum['systems'][number];

const WILSON =
  "Intervals are Wilson's, at an effective sample size that allows for the likeness of a case's repetitions.";

export function describeDesign(summary: Summary): string {
  const { cases, repetitions, evaluators = [] } = summary;
  const primary = primaryIds(summary);
  const others = evaluators.flatMap(({ id }) => (primary.includes(id) ? [] : id));
  return [
    summary.benchmark && summary.benchmark.format !== 'exgen' ? `${summary.benchmark.name}, ` : '',
    `${count(cases, 'case')} × ${count(repetitions, 'repetition')}, judged by ${describePrimary(summary)}`,
    primary.length > 1 ? `, which must ${primary.length > 2 ? 'all' : 'both'} accept` : '',
    others.length > 0 ? ` (also evaluated by ${others.join(', ')})` : '',
  ].join('');
}

export function ratesTable(summary: Summary): Table {
  const { systems } = summary;
  const isWhole = systems.every(({ missing }) => missing === 0);
  return {
    title: 'Success rates',
    caption: [
      `Successes over planned attempts: ${describeDesign(summary)}. ${WILSON}`,
      '“First try” counts only the successes that needed no second try.',
      isWhole
        ? 'No result is missing.'
        : `“At most” is the rate had every attempt without a result of the system's own succeeded.`,
    ].join(' '),
    textColumns: 1,
    ...layOut<SystemSummary>(systems, [
      ...rateColumns(summary),
      ['First try', ({ first_try }) => formatPercent(first_try.rate)],
      !isWhole && ['Missing', ({ missing }) => String(missing)],
      !isWhole && ['At most', (system) => formatPercent(system.rate_if_missing_succeeded)],
    ]),
    records: systems.map((system) => ({
      ...rateRecord(system),
      first_try_rate: system.first_try.rate,
      missing: system.missing,
      rate_if_missing_succeeded: system.rate_if_missing_succeeded,
    })),
  };
}

export function strataTable(summary: Summary): Table {
  const rows = summary.strata.flatMap(({ systems, ...stratum }) => systems.map((rate) => ({ ...stratum, ...rate })));
  return {
    title: 'Rates by stratum',
    caption: `Successes over planned attempts, among the cases with each value of a label. ${WILSON} They are not corrected for the number of strata.`,
    textColumns: 2,
    ...layOut(rows, [['Stratum', ({ label, value }) => `${label}: ${value ?? '(none)'}`], ...rateColumns(summary)]),
    records: rows.map((row) => ({ label: row.label, stratum: row.value, cases: row.cases, ...rateRecord(row) })),
  };
}

export function scoresTable({ task, systems, repetitions }: Summary): Table {
  // An evaluator of exercises need not give scores, and a column of zeros would read as if it had.
  const hasScore = task === 'solution' || systems.some(({ mean_score }) => mean_score > 0);
  const ks = task === 'solution' || repetitions > 1 ? (systems[0]?.pass_at_k ?? []).map(({ k }) => k) : [];
  const shown = hasScore || ks.length > 0 ? systems : [];
  return {
    title: [hasScore && 'Mean score', ks.length > 0 && 'pass@k'].filter(Boolean).join(' and '),
    caption: [
      hasScore && 'The mean score is over planned attempts; one without a score counts 0.',
      ks.length > 0 &&
        `pass@k is the chance that at least one of k attempts at a case succeeds: the unbiased estimate from its ${count(repetitions, 'repetition')}, averaged over the cases.`,
    ]
      .filter(Boolean)
      .join(' '),
    textColumns: 1,
    ...layOut(shown, [
      ['System', ({ id }) => id],
      hasScore && ['Mean score', ({ mean_score }) => formatPercent(mean_score)],
      ...ks.map(
        (k, at): Column<SystemSummary> => [`pass@${k}`, (each) => formatPercent(each.pass_at_k[at]?.rate ?? 0)],
      ),
    ]),
    records: shown.map(({ id, mean_score, pass_at_k }) => ({
      system: id,
      mean_score: hasScore ? mean_score : null,
      ...Object.fromEntries(pass_at_k.map(({ k, rate }) => [`pass_at_${k}`, rate])),
    })),
  };
}

function rateColumns({ confidence }: Summary): Column<Rate>[] {
  return [
    ['System', ({ id }) => id],
    ['Successes', ({ successes, planned }) => `${successes}/${planned}`],
    ['Rate', ({ rate }) => formatPercent(rate)],
    [`${formatLevel(confidence)} interval`, formatInterval],
  ];
}

function rateRecord({ id, successes, planned, rate, low, high }: Rate): Table['records'][number] {
  return { system: id, successes, planned, rate, low, high };
}
