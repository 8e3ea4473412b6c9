import type { Bounds, Cost, Price, Rates, SystemSummary, TryRow, Usage } from '@exgen/protocol';
import { sumBounds, tidy } from './bounds.ts';

const NOTHING: Bounds = { low: 0, high: 0 };

/** What a system's tries cost, billed and at public rates. */
export function totalCosts(
  tries: readonly TryRow[],
  successes: number,
  prices: readonly Price[],
): Pick<SystemSummary, 'billed_cost' | 'reference_cost'> {
  const perSuccess = ({ low, high }: Bounds): Bounds => ({
    low: tidy(low / successes),
    high: high && tidy(high / successes),
  });
  // The tries that failed were paid for too, so they count.
  const total = (tryCost: (row: TryRow) => Bounds | null): Cost | null => {
    const cost = costOfTries(tries, tryCost);
    return cost && { ...cost, per_success: successes === 0 ? null : perSuccess(cost) };
  };
  return { billed_cost: total(billedCost), reference_cost: total((row) => referenceCost(row, prices)) };
}

function billedCost({ usage }: TryRow): Bounds | null {
  return usage.cost === null ? null : { low: usage.cost, high: usage.cost };
}

/** What a try's tokens would cost at public rates. What its usage does not say widens the bounds. */
export function referenceCost(
  row: Pick<TryRow, 'usage' | 'model' | 'reconciliation' | 'several_models'>,
  prices: readonly Price[],
): Bounds | null {
  const { input_tokens: input, output_tokens: output, cached_input_tokens: cached, total_tokens: total } = row.usage;
  const price = prices.find(({ model }) => model === row.model);
  const isDisputed = row.reconciliation?.figures.some(
    ({ figure, status }) => status === 'mismatch' && (figure.endsWith('_tokens') || figure === 'models'),
  );
  if (!price || input === null || output === null || (cached ?? 0) > input || row.several_models || isDisputed)
    return null;
  const possible = possibleRates(price.rates, input, row.usage.model_calls);
  // Some servers count reasoning only in the total.
  const other = Math.max(0, (total ?? 0) - input - output);
  const end = (pick: (...amounts: number[]) => number): number => {
    const rate = (kind: keyof Rates): number => pick(...possible.map((each) => each[kind]));
    const ofInput = (hits: number): number => (input - hits) * rate('input') + hits * rate('cached_input');
    const inputs = cached === null ? pick(ofInput(0), ofInput(input)) : ofInput(cached);
    return tidy((inputs + output * rate('output') + other * pick(rate('input'), rate('output'))) / 1e6);
  };
  return possible.length === 0 ? null : { low: end(Math.min), high: end(Math.max) };
}

/** A tier goes by the input of one call, and a try tells only the sum over its calls. */
function possibleRates(rates: readonly Rates[], input: number, calls: Usage['model_calls']): Rates[] {
  const reached = rates.filter(({ above_input_tokens: above }) => above === 0 || input > above);
  const top = Math.max(...reached.map((each) => each.above_input_tokens));
  return calls === 1 ? reached.filter((each) => each.above_input_tokens === top) : reached;
}

/** Null when the cost of no try is known. A try that called no model leaves no doubt about the sum. */
export function costOfTries(tries: readonly TryRow[], tryCost: (row: TryRow) => Bounds | null): Bounds | null {
  const costs = tries.map(tryCost);
  if (costs.every((cost) => cost === null)) return null;
  return sumBounds(tries.map((row, at) => costs[at] ?? (usedNothing(row) ? NOTHING : null)));
}

function usedNothing({ usage, reconciliation }: TryRow): boolean {
  return (
    usage.model_calls === 0 && !usage.input_tokens && !usage.output_tokens && reconciliation?.status !== 'mismatch'
  );
}
