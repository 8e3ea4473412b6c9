import type { Price, Rates, Summary } from '@exgen/protocol';

/** What a reader must know to read the table of costs. */
export function costNotes({ systems, prices }: Summary): string[] {
  const costs = systems.flatMap((system) => [system.billed_cost ?? [], system.reference_cost ?? []].flat());
  return [
    costs.some(({ high }) => high === null) && '≥ marks a sum without the tries whose cost is unknown.',
    costs.some(({ low, high }) => high !== null && high > low) &&
      'A range means that the usage does not say which rate applies: cached input, a tier, or the time of day.',
    Boolean(prices?.length) && 'Reference cost is what the tokens would cost at public rates. Nobody was billed it.',
    ...(prices ?? []).map(describePrice),
  ].filter((note) => note !== false);
}

export function formatMoney(amount: number): string {
  const digits =
    amount >= 10 ? { minimumFractionDigits: 2, maximumFractionDigits: 2 } : { maximumSignificantDigits: 4 };
  return amount.toLocaleString('en-US', digits);
}

function describePrice({ model, source, date, rates }: Price): string {
  const words = ({ above_input_tokens: above, input, cached_input, output }: Rates): string =>
    `${input} input, ${cached_input} cached, ${output} output${above > 0 ? ` for a call above ${above.toLocaleString('en-US')} input tokens` : ''}`;
  return `${model}, in USD per million tokens on ${date} (${source}): ${rates.map(words).join('; or ')}.`;
}
