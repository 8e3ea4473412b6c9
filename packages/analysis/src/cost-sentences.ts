import type { Cost, Price, Rates, Summary } from '@exgen/protocol';
import { formatBounds } from './bounds.ts';

/** Each system's cost under a header. A kind of cost that no system has is left out. */
export function costTable({ systems }: Summary): string[][] {
  const kinds = (
    [
      ['billed_cost', 'Billed'],
      ['reference_cost', 'Reference (USD)'],
    ] as const
  ).filter(([kind]) => systems.some((system) => system[kind]));
  if (kinds.length === 0) return [];
  return [
    ['System', ...kinds.flatMap(([, name]) => [name, `${name.split(' ')[0]} per success`])],
    ...systems.map((system) => [system.id, ...kinds.flatMap(([kind]) => costCells(system[kind]))]),
  ];
}

/** What a reader must know to read the table. */
export function costNotes({ systems, prices }: Summary): string[] {
  const costs = systems.flatMap((system) => [system.billed_cost ?? [], system.reference_cost ?? []].flat());
  return [
    costs.some(({ high }) => high === null) && '≥ marks a sum without the tries whose cost is unknown.',
    costs.some(({ low, high }) => high !== null && high > low) &&
      'A range means that the usage does not say which rate holds: cached input, a tier, or the time of day.',
    Boolean(prices?.length) && 'Reference cost is what the tokens would cost at public rates. Nobody was billed it.',
    ...(prices ?? []).map(describePrice),
  ].filter((note) => note !== false);
}

function costCells(cost: Cost | null | undefined): string[] {
  if (!cost) return ['unknown', 'unknown'];
  return [
    formatBounds(cost, formatMoney),
    cost.per_success ? formatBounds(cost.per_success, formatMoney) : 'no success',
  ];
}

function formatMoney(amount: number): string {
  const digits =
    amount >= 10 ? { minimumFractionDigits: 2, maximumFractionDigits: 2 } : { maximumSignificantDigits: 4 };
  return amount.toLocaleString('en-US', digits);
}

function describePrice({ model, source, date, rates }: Price): string {
  const words = ({ above_input_tokens: above, input, cached_input, output }: Rates): string =>
    `${input} input, ${cached_input} cached, ${output} output${above > 0 ? ` for a call above ${above.toLocaleString('en-US')} input tokens` : ''}`;
  return `${model}, in USD per million tokens on ${date} (${source}): ${rates.map(words).join('; or ')}.`;
}
