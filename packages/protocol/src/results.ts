import { z } from 'zod';
import { ReplyFlags, Usage } from './adapter.ts';
import { Benchmark } from './case.ts';
import { Isolation, Task } from './config.ts';
import { Digest } from './digest.ts';
import { Check, Verdict } from './evaluator.ts';
import { LeftOut, Primary } from './plan.ts';
import { Cost, Price } from './prices.ts';
import { ExtractedCode, TestOutcome } from './solution.ts';
import { ListedPromise, SolverRecord } from './solver.ts';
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

/** Outcomes that are not results of the system's own. */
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
  attempt_id: z.string().describe('`<case>.<system>.<repetition>`.'),
  try: z.int().min(1).describe("Its place among the attempt's tries, counted from 1."),
  started_at: z.string().describe('When it started, in UTC.'),
  status: Outcome.extract([
    'over_limit',
    'interrupted',
    'cancelled',
    'infrastructure_error',
    'failed',
    'abstained',
    'incomplete',
  ])
    .or(z.literal('completed'))
    .describe('How it ended, before any evaluation.'),
  reason: z.string().nullable().describe('The limit, fault or missing part behind the status.'),
  wall_time_ms: z
    .number()
    .min(0)
    .nullable()
    .describe('How long it took, in milliseconds. Null when that is not known.'),
  model: z.string().nullable().describe('The model that the system named.'),
  usage: Usage.describe('As the system reported it. What is unknown is null.'),
  candidate_digest: Digest.nullable().describe(
    'Of the files that it delivered. Its digits name their folder under `candidates/`.',
  ),
  ...ReplyFlags.shape,
  several_models: z.literal(true).optional().describe('Its usage is the sum over more than one model.'),
  reconciliation: Reconciliation.optional().describe('Its usage beside its trace. Only of a system with `reconcile`.'),
  reused_from: z.string().optional().describe('The earlier run that made this try.'),
});
export type TryRow = z.infer<typeof TryRow>;

export const EvaluationRow = z.strictObject({
  evaluator: z.string().describe('The id of the evaluator.'),
  case: z.string().describe('The id of the case.'),
  candidate_digest: Digest.describe('Of the candidate that was judged.'),
  verdict: Verdict.describe('`error` means that the evaluator could not judge.'),
  score: z.number().min(0).max(1).nullable().describe('From 0 to 1, as the evaluator defines it.'),
  checks: z.array(Check.required()).describe('What the verdict rests on.'),
  metrics: z.record(z.string(), z.union([z.number(), z.boolean()])).describe("The evaluator's own figures, by name."),
  fingerprint: z.string().nullable().describe('The same for candidates that are in essence one exercise.'),
  test_results: z.array(TestOutcome).optional().describe('For the `solution` task: one for each hidden test.'),
  extracted_code: ExtractedCode.optional().describe('For the `solution` task: the program that was found in a reply.'),
  promises: z
    .array(ListedPromise)
    .optional()
    .describe('What the statement promises, as a solver read it. Withheld with the candidate.'),
  solver: SolverRecord.omit({ open: true })
    .partial({ replies: true })
    .optional()
    .describe('What a solver used, and replied. The replies are withheld with the candidate.'),
});
export type EvaluationRow = z.infer<typeof EvaluationRow>;

export const AttemptRow = z.strictObject({
  attempt_id: z.string().describe('`<case>.<system>.<repetition>`.'),
  case: z.string().describe('The id of its case.'),
  system: z.string().describe('The id of its system.'),
  repetition: z.int().min(1).describe('Counted from 1.'),
  outcome: Outcome.describe(
    "From its last try and the primary evaluator's verdict. Only `success` counts towards the rate.",
  ),
  reason: z
    .string()
    .nullable()
    .describe('The first failed check, or the limit, fault or missing part behind the outcome.'),
  score: z.number().min(0).max(1).nullable().describe('From the first primary evaluator, from 0 to 1.'),
  tries: z.int().min(0).describe('The number of its tries.'),
  wall_time_ms: z.number().min(0).nullable().describe('How long the last try took, in milliseconds.'),
  usage: Usage.describe('Summed over the tries.'),
  usage_lower_bound: z.boolean().describe('Some try did not report a figure that is summed here.'),
  model: z.string().nullable().describe('The model that the last try named.'),
  candidate_digest: Digest.nullable().describe(
    'Of the files that the last try delivered. Its digits name their folder under `candidates/`.',
  ),
  isolation: Isolation.describe('Under which the primary evaluator ran.'),
  fingerprint: z.string().nullable().describe('Of the candidate, from the primary evaluator.'),
  cached: z.boolean().nullable().describe('A reply of the last try came from a cache, so it is not a fresh sample.'),
  truncated: z.boolean().nullable().describe('The reply of the last try was cut off by a token limit.'),
  reconciliation: Agreement.nullish().describe("Of the last try's usage with its trace. Only in a run that checks it."),
  discrepancy: z.string().nullish().describe('Both sides of each figure that disagrees.'),
  reference_cost_low: z.number().min(0).nullish().describe('In US dollars, over the tries. Only in a run with rates.'),
  reference_cost_high: z.number().min(0).nullish().describe('Null also when the cost of some try is unknown.'),
});
export type AttemptRow = z.infer<typeof AttemptRow>;

const rate = {
  planned: z.int().describe('The number of planned attempts.'),
  successes: z.int().describe('Those with the outcome `success`.'),
  rate: z.number().describe('Successes over planned attempts.'),
  low: z.number().nullable().describe("The lower end of the rate's interval. Null with one case."),
  high: z.number().nullable().describe("The upper end of the rate's interval. Null with one case."),
};

export const Spread = z.object({
  known: z.int().describe('The attempts for which the figure is known. The rest are in none of these numbers.'),
  median: z.number().describe('Of one attempt.'),
  p90: z.number().describe('The 90th percentile, by linear interpolation.'),
  total: z.number().describe('Over those attempts.'),
  per_success: z.number().nullable().describe('The total over the successes. Null when either is lacking in part.'),
});
export type Spread = z.infer<typeof Spread>;

const PassAtK = z.array(
  z.object({
    k: z.int().describe('The number of attempts.'),
    rate: z.number().describe('The unbiased estimate, averaged over cases.'),
    low: z
      .number()
      .nullable()
      .optional()
      .describe('For a benchmark: the lower end of its interval. Null with one case.'),
    high: z.number().nullable().optional().describe('The upper end of its interval.'),
  }),
);

export const SystemSummary = z.object({
  id: z.string().describe('The id of the system.'),
  ...rate,
  outcomes: z.record(Outcome, z.int()).describe('The number of attempts with each outcome.'),
  missing: z.int().describe("Attempts without a result of the system's own."),
  rate_if_missing_succeeded: z.number().describe('The rate if every missing attempt had been a success.'),
  first_try: z
    .object({
      successes: z.int().describe('Their number.'),
      rate: z.number().describe('Their share of planned attempts.'),
    })
    .describe('The successes that needed no second try, over planned attempts.'),
  time: Spread.nullable().describe("Wall time in ms, summed over an attempt's tries. Null when none is known."),
  tokens: Spread.nullable().describe("Total tokens, summed over an attempt's tries. Null when none is known."),
  mean_score: z.number().describe('Over planned attempts; an attempt without a score counts 0.'),
  pass_at_k: PassAtK.describe('The chance that at least one of k attempts at a case succeeds.'),
  base_pass_at_k: PassAtK.optional().describe('For HumanEval+ and MBPP+: the same by the original tests alone.'),
  failures_by_check: z.record(z.string(), z.int()).describe('Rejected attempts by the checks that they failed.'),
  repeated_candidates: z
    .int()
    .describe('Attempts whose candidate, by its fingerprint, the system also gave for another case.'),
  usage: Usage.describe('Summed over all tries.'),
  usage_lower_bound: z.boolean().describe('Some try did not report a figure that is summed here.'),
  cached: z.int().nullable().describe('Attempts so marked. Null when the adapter does not say.'),
  truncated: z.int().nullable().describe('Attempts so marked. Null when the adapter does not say.'),
  billed_cost: Cost.nullable().describe('What the system reported, in its own currency.'),
  reference_cost: Cost.nullable().describe('What its tokens would cost at public rates, in US dollars.'),
  reconciliation: z.record(Agreement, z.int()).optional().describe('Attempts whose usage was compared with a trace.'),
});
export type SystemSummary = z.infer<typeof SystemSummary>;

const difference = {
  difference: z.number().describe('The rate of a, less that of b.'),
  low: z.number().nullable().describe('The lower end of its interval, paired by case. Null with one case.'),
  high: z.number().nullable().describe('The upper end of its interval. Null with one case.'),
  p_value: z.number().describe('Of the two-sided sign-flip test on the differences by case.'),
  p_adjusted: z.number().describe("After Holm's correction."),
};

export const Contrast = z.object({
  a: z.string().describe('The id of the first system.'),
  b: z.string().describe('The id of the second system.'),
  ...difference,
  exploratory: z.boolean().describe('The plan did not name this contrast when the run started.'),
  added: z.literal(true).optional().describe('An amendment named it.'),
  better: z
    .string()
    .nullable()
    .describe('Set only when the interval excludes 0 and the corrected p-value agrees, whatever the missing results.'),
  worst_case: z
    .object(difference)
    .optional()
    .describe('Where missing results could weaken a clear difference: the figures with those least in its favour.'),
});
export type Contrast = z.infer<typeof Contrast>;

export const Stratum = z.object({
  label: z.string().describe('The label by which cases are split.'),
  value: z.string().nullable().describe('Null for the cases without this label.'),
  cases: z.int().describe('The number of cases with this value.'),
  systems: z
    .array(z.object({ id: z.string().describe('The id of the system.'), ...rate }))
    .describe("Each system's rate on them."),
});
export type Stratum = z.infer<typeof Stratum>;

export const Judged = z.enum(['brief-words', 'promises']);
export type Judged = z.infer<typeof Judged>;

const EvaluatorSummary = z.object({
  id: z.string().describe('The id of the evaluator.'),
  systems: z
    .array(
      z.object({
        id: z.string().describe('The id of the system.'),
        accepted: z.int().describe('Attempts whose candidate it accepted.'),
        rejected: z.int().describe('Attempts whose candidate it rejected.'),
        no_verdict: z.int().describe('Attempts with a candidate that it has not seen, or could not judge.'),
        failures_by_check: z.record(z.string(), z.int()).describe('Its rejections by the checks that they failed.'),
      }),
    )
    .describe("Its verdicts on each system's attempts."),
});

export const Summary = z.object({
  id: z.string().describe('The id of the study.'),
  task: Task.describe('Whether systems wrote exercises, or programs for hidden tests.'),
  illustrative: z.boolean().describe('The figures are a demonstration, and no result.'),
  isolation: Isolation.describe('Under which the primary evaluator ran.'),
  primary: Primary,
  confidence: z.number().describe('The level of every interval.'),
  cases: z.int().describe('The number of cases.'),
  repetitions: z.int().describe('The attempts for each case and system.'),
  relevance_checked: z.boolean().describe('Whether a check judged that the exercises are about their briefs.'),
  judged: z
    .array(Judged)
    .optional()
    .describe("What a primary evaluator looked at: the words of the briefs; the statements' promises."),
  evaluators: z.array(EvaluatorSummary).optional().describe('Only where there are several. The primary ones first.'),
  solvers: z
    .array(
      z.object({
        evaluator: z.string().describe('The id of its evaluator.'),
        verdicts: z.int().describe('Those that count, and for which it was asked.'),
        usage: Usage.describe('For those verdicts. A figure is null unless each reply has it.'),
      }),
    )
    .optional()
    .describe("What the evaluators' models used. It is no part of any system's usage."),
  systems: z.array(SystemSummary).describe('Best rate first.'),
  contrasts: z.array(Contrast).describe('Pairs of systems, compared.'),
  strata: z.array(Stratum).describe('The rates by the values of each label.'),
  programs: z.array(z.string()).optional().describe('The primary evaluators that are commands, and so not confined.'),
  changes: z
    .array(
      z.object({
        run: z.string().optional().describe('The earlier run that was amended, where it was not this one.'),
        changes: z.array(z.string()).describe('What changed.'),
      }),
    )
    .optional()
    .describe('The amendments, with those of the runs that this one grew from.'),
  left_out: LeftOut.optional(),
  benchmark: Benchmark.optional().describe('For the `solution` task: what was scored, and what was left out.'),
  reused: z
    .array(z.object({ run: z.string().describe('The id of that run.'), attempts: z.int().describe('Their number.') }))
    .optional()
    .describe('The attempts whose last try an earlier run made.'),
  amendments: z.int().optional().describe('How often the evaluation or the analysis changed after the start.'),
  prices: z.array(Price).optional().describe('The rates behind reference cost.'),
});
export type Summary = z.infer<typeof Summary>;
