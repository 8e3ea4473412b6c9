import { z } from 'zod';
import { Limits } from './adapter.ts';
import { DatasetInfo } from './case.ts';
import { PUBLICATION } from './citation.ts';
import { Isolation, Operation, Parameters, Task, Visibility } from './config.ts';
import { Digest, digestJson } from './digest.ts';

const program = {
  id: z.string().describe('Its name in the config.'),
  digest: Digest.describe('Of its id, version, command or built-in, parameters, variable names and files.'),
  version: z.string().nullable().describe('The version that the config gives it.'),
  command: z.array(z.string()).nullable(),
  env: z.array(z.string()),
  secrets: z.array(z.string()),
  files: z.record(z.string(), Digest).describe('The files and folders that the entry names.'),
  parameters: Parameters,
};

export const BuiltIn = z.object({
  name: z.string().describe('The name of the built-in.'),
  version: z.string().describe('It changes whenever the same request could get another response.'),
});

export const PlannedSystem = z.object({
  ...program,
  adapter: BuiltIn.nullable().describe('The built-in adapter that reaches it. Null for a command.'),
  supports: z.array(Operation),
  reconcile: z.literal(true).optional().describe('Its usage is checked against its trace.'),
});
export type PlannedSystem = z.infer<typeof PlannedSystem>;

export const PlannedEvaluator = z.object({
  ...program,
  evaluator: BuiltIn.nullable(),
  timeout_ms: z.int().nullable(),
  declared_digest: Digest.describe("Of the entry as written, without exgen's own version and defaults."),
});
export type PlannedEvaluator = z.infer<typeof PlannedEvaluator>;

export const PlannedCase = z.object({
  id: z.string().describe('The id of the case.'),
  digest: Digest.describe('The SHA-256 of its canonical JSON, private fields included. A release may salt it.'),
  strata: z.record(z.string(), z.string()).describe("The case's values for the labels under analysis.strata."),
  visibility: Visibility.optional().describe("Its own. Where the dataset's is stricter, that applies."),
});
export type PlannedCase = z.infer<typeof PlannedCase>;

export const PlannedAttempt = z.object({
  id: z.string().describe('`<case>.<system>.<repetition>`.'),
  case: z.string().describe('The id of its case.'),
  system: z.string().describe('The id of its system.'),
  repetition: z.int().min(1).describe('Counted from 1.'),
  seed: z.int().min(0).describe('What the system was given. It is the same for every system.'),
});
export type PlannedAttempt = z.infer<typeof PlannedAttempt>;

export const Primary = z
  .union([z.string(), z.array(z.string()).min(1)])
  .describe('The evaluator that decides success, or several that must all accept.');
type Primary = z.infer<typeof Primary>;

export function primaryIds({ primary }: { primary: Primary }): string[] {
  return [primary].flat();
}

/** Such as "checks and judge". */
export function describePrimary(analysis: { primary: Primary }): string {
  return new Intl.ListFormat('en-GB').format(primaryIds(analysis));
}

const Analysis = z.object({
  primary: Primary,
  confidence: z.number().min(0.5).lt(1).describe('The level of every interval.'),
  contrasts: z.array(z.tuple([z.string(), z.string()])).describe('The pairs of systems to compare.'),
  strata: z.array(z.string()).describe('The labels by which rates are split.'),
});

export const LeftOut = z
  .object({
    cases: z.int().min(0).describe('The number of cases.'),
    systems: z.int().min(0).describe('The number of systems.'),
  })
  .describe("Only of a pilot: how many of the config's cases and systems it leaves out.");

export const Plan = z.object({
  id: z.string().describe('The id of the study.'),
  title: z.string().nullable().describe('Its heading.'),
  illustrative: z.boolean().describe('The config marks every result as a demonstration.'),
  digest: Digest.describe(
    'Of the design, the limits, the analysis, and the digest of each case, system and evaluator.',
  ),
  task: Task.describe('Whether systems write exercises, or programs for hidden tests.'),
  repetitions: z.int().min(1).describe('The attempts for each case and system.'),
  seed: z.int().describe('It fixes the order and the seeds of the attempts.'),
  retries: z.int().min(0).describe('Further tries after an infrastructure error.'),
  limits: Limits.describe('For each try.'),
  isolation: Isolation.describe('Under which candidates are to run.'),
  dataset: DatasetInfo.describe('Where the cases come from.'),
  cases: z.array(PlannedCase).min(1).describe('The cases, without their content.'),
  systems: z.array(PlannedSystem).min(1),
  evaluators: z.array(PlannedEvaluator).min(1),
  analysis: Analysis.describe('How verdicts become figures.'),
  left_out: LeftOut.optional(),
  ...PUBLICATION,
  attempts: z.array(PlannedAttempt).describe('Every planned attempt, in the order in which they start.'),
});
export type Plan = z.infer<typeof Plan>;

type Part = { id: string; digest: string };

/** What a private plan and a published one share: enough for the digest and the analysis. */
export type PlanOutline = Omit<Plan, 'digest' | 'systems' | 'evaluators' | 'attempts'> & {
  systems: Part[];
  /** `evaluator` is null for a command. */
  evaluators: (Part & { evaluator?: object | null })[];
};

/** A digest of one digest per part, so that a release can prove a private part without showing it. */
export function planDigest(plan: PlanOutline): string {
  const byId = (parts: Part[]): Record<string, string> => Object.fromEntries(parts.map((p) => [p.id, p.digest]));
  const { task, repetitions, seed, retries, isolation } = plan;
  const strata = Object.fromEntries(plan.cases.map((each) => [each.id, each.strata]));
  return digestJson({
    design: digestJson({ task, repetitions, seed, retries, isolation }),
    cases: byId(plan.cases),
    systems: byId(plan.systems),
    limits: digestJson(plan.limits),
    evaluators: byId(plan.evaluators),
    analysis: digestJson({ ...plan.analysis, values: strata }),
  });
}

export function attemptId(caseId: string, system: string, repetition: number): string {
  return `${caseId}.${system}.${repetition}`;
}
