import { z } from 'zod';
import { Limits } from './adapter.ts';
import { DatasetInfo } from './case.ts';
import { PUBLICATION } from './citation.ts';
import { Isolation, Operation, Parameters, Task } from './config.ts';
import { Digest, digestJson } from './digest.ts';

const program = {
  id: z.string(),
  digest: Digest,
  version: z.string().nullable(),
  command: z.array(z.string()).nullable(),
  env: z.array(z.string()),
  secrets: z.array(z.string()),
  files: z.record(z.string(), Digest).describe('The files and folders that the entry names.'),
  parameters: Parameters,
};

export const BuiltIn = z.object({ name: z.string(), version: z.string() });

export const PlannedSystem = z.object({
  ...program,
  adapter: BuiltIn.nullable(),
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
  id: z.string(),
  digest: Digest,
  strata: z.record(z.string(), z.string()).describe("The case's values for the labels under analysis.strata."),
});
export type PlannedCase = z.infer<typeof PlannedCase>;

export const PlannedAttempt = z.object({
  id: z.string(),
  case: z.string(),
  system: z.string(),
  repetition: z.int().min(1),
  seed: z.int().min(0),
});
export type PlannedAttempt = z.infer<typeof PlannedAttempt>;

export const Analysis = z.object({
  primary: z.string(),
  confidence: z.number().min(0.5).lt(1),
  contrasts: z.array(z.tuple([z.string(), z.string()])),
  strata: z.array(z.string()),
});
export type Analysis = z.infer<typeof Analysis>;

export const LeftOut = z
  .object({ cases: z.int().min(0), systems: z.int().min(0) })
  .describe("Only of a pilot: how many of the config's cases and systems it leaves out.");

export const Plan = z.object({
  id: z.string(),
  title: z.string().nullable(),
  illustrative: z.boolean(),
  digest: Digest,
  task: Task,
  repetitions: z.int().min(1),
  seed: z.int(),
  retries: z.int().min(0),
  limits: Limits,
  isolation: Isolation,
  dataset: DatasetInfo,
  cases: z.array(PlannedCase).min(1),
  systems: z.array(PlannedSystem).min(1),
  evaluators: z.array(PlannedEvaluator).min(1),
  analysis: Analysis,
  left_out: LeftOut.optional(),
  ...PUBLICATION,
  attempts: z.array(PlannedAttempt),
});
export type Plan = z.infer<typeof Plan>;

type Part = { id: string; digest: string };

/** What a private plan and a published one share: enough for the digest and the analysis. */
export type PlanOutline = Omit<Plan, 'digest' | 'systems' | 'evaluators' | 'attempts'> & {
  systems: Part[];
  evaluators: Part[];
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
