import type { Price, PricingConfig, Rates } from '@exgen/protocol';
import type { calcPrice as Calculate, ModelPrice } from '@pydantic/genai-prices';
import project from '../../../package.json';

const HALF_HOUR_MS = 30 * 60 * 1000;

/** With these, the tokens that an adapter reports do not tell the price of a plain call. */
const OTHER_CHARGES = ['requests_kcount', 'output_reasoning_mtok', 'output_citation_mtok'];

type Table = PricingConfig['models'];

/** Gives a model's rates on a day, from the user's table or else from the data that genai-prices ships. */
export async function openPriceList(table: Table, date: string): Promise<(model: string) => Price | undefined> {
  // Loaded late: it is a megabyte of data.
  const { calcPrice } = await import('@pydantic/genai-prices');
  const found = new Map<string, Price | undefined>();
  return (model) => found.getOrInsertComputed(model, () => lookUpPrice(model, table, date, calcPrice));
}

function lookUpPrice(model: string, table: Table, date: string, calcPrice: typeof Calculate): Price | undefined {
  const { input, output, cached_input, as, provider } = (Object.hasOwn(table, model) && table[model]) || {};
  if (input !== undefined && output !== undefined) {
    const rates = [{ above_input_tokens: 0, input, cached_input: cached_input ?? input, output }];
    return { model, source: "the study's own table", date, rates };
  }
  // Some providers charge by the time of day. All of the day's rates are kept, so that it does not matter when a try ran.
  const found = Array.from({ length: 48 }, (_, step) =>
    calcPrice({}, as ?? model, { providerId: provider, timestamp: new Date(Date.parse(date) + step * HALF_HOUR_MS) }),
  );
  const tiers = found.map((each) => (each ? rateTiers(each.model_price) : []));
  const [first] = found;
  if (!first || tiers.some((rates) => rates.length === 0)) return undefined;
  return {
    model,
    source: `${first.model.id} at ${first.provider.id}, from genai-prices ${project.dependencies['@pydantic/genai-prices']}`,
    date,
    rates: [...new Map(tiers.flat().map((rates) => [JSON.stringify(rates), rates])).values()],
  };
}

/** None when a rate is missing: the data leaves out what it does not know, and also what is free. */
function rateTiers(prices: ModelPrice): Rates[] {
  const { input_mtok: input, output_mtok: output, cache_read_mtok: cached = input } = prices;
  if (input === undefined || output === undefined || cached === undefined) return [];
  if (OTHER_CHARGES.some((charge) => prices[charge])) return [];
  const starts = [input, cached, output].flatMap((price) =>
    typeof price === 'number' ? [] : price.tiers.map(({ start }) => start),
  );
  return [...new Set([0, ...starts])]
    .sort((a, b) => a - b)
    .map((above) => {
      const at = (price: typeof input): number =>
        typeof price === 'number'
          ? price
          : (price.tiers.toSorted((a, b) => a.start - b.start).findLast(({ start }) => start <= above)?.price ??
            price.base);
      return { above_input_tokens: above, input: at(input), cached_input: at(cached), output: at(output) };
    });
}
