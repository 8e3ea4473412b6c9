import { z } from 'zod';

const Share = z.number().min(0).max(1);

/** All that a verdict depends on, beside the candidate and the limits. */
export const Thresholds = z.strictObject({
  min_mutation_score: Share.default(0.7).describe('The share of mutants that the tests must kill.'),
  max_survivors: z.int().min(0).default(2).describe('So many mutants may survive whatever the score.'),
  mutants: z.int().min(1).max(1000).default(30).describe('The size of the sample, beside the gutted functions.'),
  repeats: z.int().min(1).max(100).default(8).describe('Runs of the solution with other seeds and test orders.'),
  leak_share: Share.default(0.85).describe('The share of a function that must be found for it to count as given away.'),
  seed: z.int().min(0).max(1_000_000).default(1).describe('Of the sample of mutants, and of the repeats.'),
});
export type Thresholds = z.infer<typeof Thresholds>;
