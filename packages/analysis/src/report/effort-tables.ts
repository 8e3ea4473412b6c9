import { type Bounds, count, formatDuration, type Spread, type Summary, type SystemSummary } from '@exgen/protocol';
import { formatBounds } from '../bounds.ts';
import { costNotes, formatMoney } from '../cost-sentences.ts';
import { type Column, formatNumber, layOut, type Table } from './table.ts';

type Effort = 'time' | 'tokens';
type CostKind = 'billed_cost' | 'reference_cost';

const PER_SUCCESS = '“Per success” divides the total, failed attempts included, by the successes.';

export function timeTable(summary: Summary): Table {
  const systems = summary.systems.some(({ time }) => time) ? summary.systems : [];
  return {
    title: 'Time',
    caption: `Wall time of an attempt, summed over its tries, without evaluation. ${PER_SUCCESS}`,
    textColumns: 1,
    ...layOut(systems, [
      ['System', ({ id }) => id],
      ...spreadColumns('time', formatDuration, (each) =>
        each.time ? `${each.time.known < tried(each) ? '≥' : ''}${formatDuration(each.time.total)}` : 'unknown',
      ),
    ]),
    records: systems.map(({ id, time }) => ({
      system: id,
      ...spreadRecord(time, 'ms'),
      total_ms: time?.total ?? null,
    })),
    notes: spreadNotes(systems, 'time'),
  };
}

export function tokensTable(summary: Summary): Table {
  const isKnown = summary.systems.some(({ usage }) => (usage.model_calls ?? usage.total_tokens) !== null);
  const systems = isKnown ? summary.systems : [];
  const hasTokens = systems.some(({ usage }) => usage.total_tokens !== null);
  const total = (field: 'model_calls' | 'total_tokens') => (each: SystemSummary) => {
    const figure = each.usage[field];
    return figure === null ? 'unknown' : `${each.usage_lower_bound ? '≥' : ''}${formatNumber(figure)}`;
  };
  return {
    title: 'Tokens',
    caption: hasTokens
      ? `Input and output tokens of an attempt, summed over its tries, as the system reported them. ${PER_SUCCESS}`
      : 'The model calls of all tries, as the system reported them. No system reported tokens.',
    textColumns: 1,
    ...layOut(systems, [
      ['System', ({ id }) => id],
      ...(hasTokens ? spreadColumns('tokens', formatNumber, total('total_tokens')) : []),
      ['Model calls', total('model_calls')],
    ]),
    records: systems.map(({ id, tokens, usage: { cost, ...usage }, usage_lower_bound }) => ({
      system: id,
      ...spreadRecord(tokens, 'tokens'),
      ...usage,
      usage_lower_bound,
    })),
    notes: [
      ...(systems.some((each) => each.usage_lower_bound)
        ? ['≥ marks usage that some try did not report in full.']
        : []),
      ...spreadNotes(systems, 'tokens'),
    ],
  };
}

export function costsTable(summary: Summary): Table {
  const systems = summary.systems.some((each) => each.billed_cost || each.reference_cost) ? summary.systems : [];
  const record = (system: SystemSummary, kind: CostKind): Table['records'][number] => ({
    [`${kind}_low`]: system[kind]?.low ?? null,
    [`${kind}_high`]: system[kind]?.high ?? null,
    [`${kind}_per_success_low`]: system[kind]?.per_success?.low ?? null,
    [`${kind}_per_success_high`]: system[kind]?.per_success?.high ?? null,
  });
  return {
    title: 'Cost',
    caption: `Cost of all tries. Billed cost is what a system reported, in its own currency. ${PER_SUCCESS}`,
    textColumns: 1,
    ...layOut(systems, [
      ['System', ({ id }) => id],
      ...costColumns(systems, 'billed_cost', 'Billed', 'Billed per success'),
      ...costColumns(systems, 'reference_cost', 'Reference (USD)', 'Reference per success'),
    ]),
    records: systems.map((each) => ({
      system: each.id,
      ...record(each, 'billed_cost'),
      ...record(each, 'reference_cost'),
    })),
    notes: costNotes(summary),
  };
}

/** None for a kind of cost that no system has. */
function costColumns(systems: SystemSummary[], kind: CostKind, total: string, each: string): Column<SystemSummary>[] {
  const show = (bounds: Bounds | null): string => (bounds ? formatBounds(bounds, formatMoney) : 'no success');
  if (!systems.some((system) => system[kind])) return [];
  return [
    [total, ({ [kind]: cost }) => (cost ? show(cost) : 'unknown')],
    [each, ({ [kind]: cost }) => (cost ? show(cost.per_success) : 'unknown')],
  ];
}

function spreadColumns(
  effort: Effort,
  format: (amount: number) => string,
  total: (system: SystemSummary) => string,
): Column<SystemSummary>[] {
  const show = (figure: keyof Spread) => (system: SystemSummary) => {
    const amount = system[effort]?.[figure] ?? null;
    return amount === null ? 'unknown' : format(amount);
  };
  return [
    ['Median', show('median')],
    ['90th percentile', show('p90')],
    ['Total', total],
    ['Per success', (system) => (system.successes === 0 ? 'no success' : show('per_success')(system))],
  ];
}

function spreadRecord(spread: Spread | null | undefined, unit: string): Table['records'][number] {
  return {
    known: spread?.known ?? 0,
    [`median_${unit}`]: spread?.median ?? null,
    [`p90_${unit}`]: spread?.p90 ?? null,
    [`per_success_${unit}`]: spread?.per_success ?? null,
  };
}

function spreadNotes(systems: readonly SystemSummary[], effort: Effort): string[] {
  return systems.flatMap((system) => {
    const known = system[effort]?.known ?? system.planned;
    return known < system.planned
      ? `The median and the percentile of ${system.id} are over the ${known} of its ${count(system.planned, 'attempt')} with a known figure.`
      : [];
  });
}

function tried({ planned, outcomes }: SystemSummary): number {
  return planned - outcomes.not_started;
}
