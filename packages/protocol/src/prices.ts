import { z } from 'zod';
import { Bounds } from './traces.ts';

const rate = z.number().min(0);

const ModelPricing = z
  .strictObject({
    input: rate.optional().describe('US dollars for a million tokens.'),
    output: rate.optional(),
    cached_input: rate.optional().describe('Default: the rate of input.'),
    as: z.string().min(1).optional().describe('In place of rates: the name under which genai-prices lists the model.'),
    provider: z.string().min(1).optional().describe('In place of rates: whose rates to take from genai-prices.'),
  })
  .refine(
    ({ input, output, cached_input, as, provider }) =>
      (as ?? provider) ? (input ?? output ?? cached_input) === undefined : input !== undefined && output !== undefined,
    'Give either the rates "input" and "output", or a listed model by "as" and "provider".',
  );

export const PricingConfig = z.strictObject({
  date: z.iso.date().optional().describe('The day whose rates count. Default: the day on which the run started.'),
  models: z
    .record(z.string(), ModelPricing)
    .default({})
    .describe('By the name that a system reports. Any other is looked up in genai-prices.'),
});
export type PricingConfig = z.infer<typeof PricingConfig>;

/** US dollars for a million tokens. */
export const Rates = z.strictObject({
  above_input_tokens: z.int().min(0).describe('They apply to a call with more input than this; 0 is the base tier.'),
  input: rate.describe('US dollars for a million input tokens.'),
  cached_input: rate.describe('US dollars for a million cached input tokens.'),
  output: rate.describe('US dollars for a million output tokens.'),
});
export type Rates = z.infer<typeof Rates>;

/** The public rates of one model, as a run froze them. */
export const Price = z.strictObject({
  model: z.string().describe('As a system reports it.'),
  source: z.string().describe('Where the rates come from.'),
  date: z.iso.date().describe('The day on which they applied.'),
  rates: z.array(Rates).min(1).describe('Several for one tier when they depend on the time of day.'),
});
export type Price = z.infer<typeof Price>;

export const Cost = Bounds.extend({
  per_success: Bounds.nullable().describe("The cost of all a system's tries over its successes. Null without one."),
});
export type Cost = z.infer<typeof Cost>;
