import { z } from 'zod';
import { type Task, Visibility } from './config.ts';
import { Digest } from './digest.ts';

const CaseId = z
  .string()
  .min(1)
  .max(200)
  .regex(/^[^\t\n\r]*$/, 'Remove its tabs and line breaks.');

/** All that a system may see of a case. */
export const PublicCase = z.object({
  id: CaseId.describe('It is unique in the dataset.'),
  title: z.string().optional().describe('Its heading.'),
  brief: z
    .string()
    .regex(/\S/, 'Write what is asked for.')
    .describe('The text itself or, when it starts with ./, the file that contains it.'),
  language: z.string().optional().describe('The programming language that is asked for.'),
  tags: z.array(z.string()).optional().describe('Its topics.'),
  starter: z.string().optional().describe('Public for the `solution` task only.'),
  system_prompt: z.string().optional().describe("Public for the `solution` task only. It replaces a model's own."),
});
export type PublicCase = z.infer<typeof PublicCase>;

export const Demands = z.looseObject({
  uses: z.array(z.string()).optional().describe('Constructs that the solution must use.'),
  forbids: z.array(z.string()).optional().describe('Constructs that the solution must not use.'),
  min_tests: z.int().min(0).optional().describe('The fewest tests.'),
});

export const Case = z.looseObject({
  ...PublicCase.shape,
  labels: z.record(z.string(), z.string()).optional().describe('Private: strata for the analysis.'),
  visibility: Visibility.optional().describe('Unless public, a release withholds the case and its candidates.'),
  demands: Demands.optional().describe('Private: what the exercise must meet.'),
});
export type Case = z.infer<typeof Case>;

export const DatasetInfo = z.object({
  id: z.string().min(1).describe('The id of the dataset.'),
  title: z.string().optional().describe('Its heading.'),
  version: z.string().optional().describe("Its authors' name for this version."),
  license: z.string().optional().describe('The licence of its cases.'),
  visibility: Visibility.default('public').describe('Unless public, a release withholds briefs and candidates.'),
  seal: Digest.optional().describe('The published digest of the sealed dataset that these files are, unchanged.'),
});
export type DatasetInfo = z.infer<typeof DatasetInfo>;

/** What a dataset's file may say of itself. */
export const DatasetHeader = DatasetInfo.omit({ seal: true }).partial({ id: true });

export const DatasetFile = z.looseObject({ ...DatasetHeader.shape, cases: z.array(Case).min(1) });

export function publicCase({ id, title, brief, language, tags, starter, system_prompt }: Case, task: Task): PublicCase {
  const fields = { id, title, brief, language, tags, ...(task === 'solution' && { starter, system_prompt }) };
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as PublicCase;
}
