import { z } from 'zod';
import { Task } from './config.ts';
import { Digest } from './digest.ts';
import { Primary } from './plan.ts';
import { Contrast, Outcome, SystemSummary } from './results.ts';

const Source = z.object({ kind: z.enum(['run', 'release']), run: z.string(), plan_digest: Digest });

const ComparedSystem = SystemSummary.pick({
  id: true,
  planned: true,
  successes: true,
  rate: true,
  low: true,
  high: true,
  missing: true,
})
  .extend({ version: z.string().nullable() })
  .describe('Over the compared attempts only.');

export const ChangedCase = z.object({
  case: z.string(),
  before: z.int().describe('Successes.'),
  after: z.int().describe('Successes.'),
  missing_before: z.int(),
  missing_after: z.int(),
  outcomes: z.partialRecord(Outcome, z.int()).describe('Of its attempts after.'),
  now_failing: z
    .array(z.object({ check: z.string(), attempt_id: z.string(), message: z.string().nullable() }))
    .describe('Checks that more of its attempts fail than before, each with the first such attempt.'),
});
export type ChangedCase = z.infer<typeof ChangedCase>;

export const ComparedPair = z.object({
  before: ComparedSystem,
  after: ComparedSystem,
  cases: z.int(),
  difference: z.number().describe('The rate after, minus the rate before.'),
  ...Contrast.pick({ low: true, high: true, p_value: true, p_adjusted: true }).shape,
  change: z
    .enum(['better', 'worse'])
    .nullable()
    .describe(
      'Set only when the interval excludes 0, the corrected p-value agrees, and no missing result could undo it.',
    ),
  worse: z.array(ChangedCase).describe('Largest loss first.'),
  better: z.array(ChangedCase).describe('Largest gain first.'),
  undecided: z.array(ChangedCase).describe('Cases that their missing results could turn.'),
});
export type ComparedPair = z.infer<typeof ComparedPair>;

export const Gate = z.object({
  status: z.enum(['passed', 'regression', 'incomplete']).describe('Exit code 0, 1 and 3.'),
  fail_on_regression: z.boolean(),
  max_drop: z.number().nullable(),
  regressions: z.array(z.string()),
  gaps: z.array(z.string()).describe('What is missing for a pass.'),
  warnings: z.array(z.string()).describe('Why a pass would mean little.'),
});
export type Gate = z.infer<typeof Gate>;

const oneSided = { only_before: z.array(z.string()), only_after: z.array(z.string()) };

/** `compare --json` */
export const RunComparison = z.object({
  before: Source,
  after: Source,
  task: Task,
  primary: Primary.describe('The ids of the primary evaluators after.'),
  confidence: z.number().describe('That of the plan before.'),
  repetitions: z.int().describe('Of each case, this many first ones are compared.'),
  cases: z.object({
    common: z.array(z.string()),
    ...oneSided,
    changed: z.array(z.string()).describe('They have one id and different content, and are left out.'),
    unchecked: z.array(z.string()).describe('Common cases whose content a salted digest hides.'),
  }),
  systems: z.object(oneSided).describe('Those that are in no pair.'),
  pairs: z.array(ComparedPair),
  reused: z
    .array(z.object({ before: z.string(), after: z.string(), cases: z.array(z.string()) }))
    .describe(
      'Cases that a pair leaves out, since both sides have the very same attempt. Without any other, there is no pair.',
    ),
  caveats: z.array(z.object({ kind: z.string(), text: z.string() })),
  gate: Gate.nullable(),
});
export type RunComparison = z.infer<typeof RunComparison>;
