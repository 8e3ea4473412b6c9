import { z } from 'zod';
import { Marks, Usage } from './adapter.ts';
import { Isolation, Task } from './config.ts';
import { Digest } from './digest.ts';
import { Check, Verdict } from './evaluator.ts';
import { LeftOut } from './plan.ts';
import { Cost, Price } from './prices.ts';
import { ExtractedCode, TestOutcome } from './solution.ts';
import { Agreement, Reconciliation } from './traces.ts';

/** In the order in which they are decided. */
export const Outcome = z.enum([
  'not_started',
  'over_limit',
  'interrupted',
  'cancelled',
  'infrastructure_error',
  'failed',
  'abstained',
  'incomplete',
  'not_evaluated',
  'evaluator_error',
  'rejected',
  'usage_unknown',
  'success',
]);
export type Outcome = z.infer<typeof Outcome>;

/** Outcomes that are no result of the system's own. */
export const MISSING_OUTCOMES: readonly Outcome[] = [
  'not_started',
  'interrupted',
  'cancelled',
  'infrastructure_error',
  'not_evaluated',
  'evaluator_error',
  'usage_unknown',
];

export const TryRow = z.strictObject({
  attempt_id: z.string(),
  try: z.int().min(1),
  started_at: z.string(),
  status: Outcome.extract([
    'over_limit',
    'interrupted',
    'cancelled',
    'infrastructure_error',
    'failed',
    'abstained',
    'incomplete',
  ]).or(z.literal('completed')),
  reason: z.string().nullable(),
  wall_time_ms: z.number().min(0).nullable(),
  model: z.string().nullable(),
  usage: Usage,
  candidate_digest: Digest.nullable(),
  ...Marks.shape,
  several_models: z.literal(true).optional().describe('Its usage is the sum over more than one model.'),
  reconciliation: Reconciliation.optional(),
  reused_from: z.string().optional().describe('The earlier run that made this try.'),
});
export type TryRow = z.infer<typeof TryRow>;

export const EvaluationRow = z.strictObject({
  evaluator: z.string(),
  case: z.string(),
  candidate_digest: Digest,
  verdict: Verdict,
  score: z.number().min(0).max(1).nullable(),
  checks: z.array(Check),
  metrics: z.record(z.string(), z.union([z.number(), z.boolean()])),
  fingerprint: z.string().nullish().describe('The same for candidates that are in essence one exercise.'),
  test_results: z.array(TestOutcome.omit({ detail: true })).optional(),
  extracted_code: ExtractedCode.optional(),
});
export type EvaluationRow = z.infer<typeof EvaluationRow>;

export const AttemptRow = z.strictObject({
  attempt_id: z.string(),
  case: z.string(),
  system: z.string(),
  repetition: z.int().min(1),
  outcome: Outcome,
  reason: z.string().nullable(),
  score: z.number().min(0).max(1).nullable(),
  tries: z.int().min(0),
  wall_time_ms: z.number().min(0).nullable().describe('Of the last try.'),
  usage: Usage.describe('Summed over the tries.'),
  usage_lower_bound: z.boolean().describe('Some try did not report a figure that is summed here.'),
  model: z.string().nullable(),
  candidate_digest: Digest.nullable(),
  isolation: Isolation,
  fingerprint: z.string().nullish().describe('Of the candidate, from the primary evaluator. Older releases lack it.'),
  ...Marks.shape,
  reconciliation: Agreement.nullish().describe("Of the last try's usage with its trace. Only in a run that checks it."),
  discrepancy: z.string().nullish().describe('Both sides of each figure that disagrees.'),
  reference_cost_low: z.number().min(0).nullish().describe('In US dollars, over the tries. Only in a run with rates.'),
  reference_cost_high: z.number().min(0).nullish().describe('Null also when the cost of some try is unknown.'),
});
export type AttemptRow = z.infer<typeof AttemptRow>;

const rate = {
  planned: z.int(),
  successes: z.int(),
  rate: z.number(),
  low: z.number().nullable(),
  high: z.number().nullable(),
};

export const Spread = z.object({
  known: z.int().describe('The attempts for which the figure is known. The rest are in none of these numbers.'),
  median: z.number().describe('Of one attempt.'),
  p90: z.number().describe('The 90th percentile, by linear interpolation.'),
  total: z.number().describe('Over those attempts.'),
  per_success: z.number().nullable().describe('The total over the successes. Null when either is lacking in part.'),
});
export type Spread = z.infer<typeof Spread>;

export const SystemSummary = z.object({
  id: z.string(),
  ...rate,
  outcomes: z.record(Outcome, z.int()),
  missing: z.int().describe("Attempts without a result of the system's own."),
  rate_if_missing_succeeded: z.number(),
  first_try: z
    .object({ successes: z.int(), rate: z.number() })
    .optional()
    .describe('The successes that needed no second try, over planned attempts.'),
  time: Spread.nullish().describe("Wall time in ms, summed over an attempt's tries. Null when none is known."),
  tokens: Spread.nullish().describe("Total tokens, summed over an attempt's tries. Null when none is known."),
  mean_score: z.number().describe('Over planned attempts; an attempt without a score counts 0.'),
  pass_at_k: z.array(z.object({ k: z.int(), rate: z.number() })),
  failures_by_check: z.record(z.string(), z.int()).describe('Rejected attempts by the checks that they failed.'),
  repeated_candidates: z
    .int()
    .describe('Attempts whose candidate, by its fingerprint, the system also gave for another case.'),
  usage: Usage,
  usage_lower_bound: z.boolean(),
  cached: z.int().nullish().describe('Attempts so marked. Null when the adapter does not say.'),
  truncated: z.int().nullish().describe('Attempts so marked. Null when the adapter does not say.'),
  billed_cost: Cost.nullish().describe('What the system reported, in its own currency. Older releases lack it.'),
  reference_cost: Cost.nullish().describe('What its tokens would cost at public rates, in US dollars.'),
  reconciliation: z.record(Agreement, z.int()).optional().describe('Attempts whose usage was held against a trace.'),
});
export type SystemSummary = z.infer<typeof SystemSummary>;

export const Contrast = z.object({
  a: z.string(),
  b: z.string(),
  difference: z.number(),
  low: z.number().nullable(),
  high: z.number().nullable(),
  p_value: z.number(),
  p_adjusted: z.number().describe("After Holm's correction."),
  exploratory: z.boolean().describe('The plan did not name this contrast.'),
  better: z.string().nullable().describe('Set only when the interval excludes 0 and the corrected p-value agrees.'),
});
export type Contrast = z.infer<typeof Contrast>;

export const Stratum = z.object({
  label: z.string(),
  value: z.string().nullable().describe('Null for the cases without this label.'),
  cases: z.int(),
  systems: z.array(z.object({ id: z.string(), ...rate })),
});
export type Stratum = z.infer<typeof Stratum>;

export const Summary = z.object({
  id: z.string(),
  task: Task,
  illustrative: z.boolean(),
  isolation: Isolation,
  primary: z.string(),
  confidence: z.number(),
  cases: z.int(),
  repetitions: z.int(),
  relevance_checked: z.boolean().describe('Whether a check judged that the exercises are about their briefs.'),
  systems: z.array(SystemSummary).describe('Best rate first.'),
  contrasts: z.array(Contrast),
  strata: z.array(Stratum),
  left_out: LeftOut.optional(),
  reused: z
    .array(z.object({ run: z.string(), attempts: z.int() }))
    .optional()
    .describe('The attempts whose last try an earlier run made.'),
  amendments: z.int().optional().describe('How often the evaluation or the analysis changed after the start.'),
  prices: z.array(Price).optional().describe('The rates behind reference cost.'),
});
export type Summary = z.infer<typeof Summary>;
