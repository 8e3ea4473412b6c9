import { settleTry } from '@exgen/analysis';
import { type LedgerWriter, runArgument } from '@exgen/ledger';
import type { PricingConfig, Reporter } from '@exgen/protocol';
import { openPriceList } from '@exgen/telemetry';
import type { FindPrice } from './spending.ts';

/** For a budget, with or without `pricing`. */
export async function budgetPrices(ledger: LedgerWriter, pricing: PricingConfig | undefined): Promise<FindPrice> {
  const table = pricing?.models ?? {};
  const priceOf = await openPriceList(table, priceDate(ledger, pricing));
  return ({ parameters: { model: asked } }, model) => {
    // A router may answer with a model of any price, so only the user's own table can say that the asked one counts.
    const isAsked =
      typeof asked === 'string' && (!model || (Object.hasOwn(table, asked) && !Object.hasOwn(table, model)));
    const name = isAsked ? asked : model;
    return name ? priceOf(name) : undefined;
  };
}

function priceDate(ledger: LedgerWriter, pricing: PricingConfig | undefined): string {
  return pricing?.date ?? ledger.info.started_at.slice(0, 10);
}

/**
 * Freezes the rates of each model that the run has used and has no rates for. Frozen rates change only with `amend`,
 * and only where the config says something of them: an upgrade of the price data changes none.
 */
export async function freezePrices(
  ledger: LedgerWriter,
  pricing: PricingConfig | undefined,
  amend: boolean,
  reporter: Reporter,
): Promise<void> {
  if (!pricing) return;
  const frozen = new Map(ledger.prices().map((price) => [price.model, price]));
  const used = ledger.scan(
    ({ tries }) => new Set(tries.values().flatMap((own) => own.flatMap((record) => settleTry(record, {}).model || []))),
  );
  const date = priceDate(ledger, pricing);
  const priceOf = await openPriceList(pricing.models, date);
  for (const model of used) {
    const before = frozen.get(model);
    if (before?.date === date && !Object.hasOwn(pricing.models, model)) continue;
    const price = priceOf(model);
    if (!price) {
      const effect = before ? 'the run keeps those that it froze' : 'its reference cost is unknown';
      reporter.warn(
        `No public rates are known for ${model}, so ${effect}. Give them under pricing.models, and resume.`,
      );
    } else if (!before) ledger.addPrice(price);
    else if (before.date === price.date && Bun.deepEquals(before.rates, price.rates)) continue;
    else if (amend)
      ledger.atomically(() => {
        ledger.addPrice(price);
        // An amendment is published, and a local model may be named by its path.
        ledger.addAmendment(ledger.plan().digest, [`the reference rates of ${model.replace(/^\/.*\//, '')} changed`]);
      });
    else
      reporter.warn(
        `The run keeps the rates that it froze for ${model}. Adopt the config's with "exgen evaluate ${runArgument(ledger)} --amend".`,
      );
  }
}
