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
  usual_prompt: z
    .string()
    .optional()
    .describe("Public for the `solution` task only: what the benchmark's own harness asks a model."),
});
export type PublicCase = z.infer<typeof PublicCase>;

export const Demands = z.looseObject({
  uses: z.array(z.string()).optional().describe('Constructs that the solution must use.'),
  forbids: z.array(z.string()).optional().describe('Constructs that the solution must not use.'),
  min_tests: z.int().min(0).optional().describe('The fewest tests.'),
  kind: z
    .enum(['debugging', 'refactoring'])
    .optional()
    .describe('The starter is a whole program to be changed. For `refactoring`, it may pass the tests.'),
});

export const Case = z.looseObject({
  ...PublicCase.shape,
  labels: z.record(z.string(), z.string()).optional().describe('Private: strata for the analysis.'),
  visibility: Visibility.optional().describe('Unless public, a release withholds the case and its candidates.'),
  demands: Demands.optional().describe('Private: what the exercise must meet.'),
});
export type Case = z.infer<typeof Case>;

export const Benchmark = z.object({
  format: z.string().describe('The id of the format, by whose rules programs are run and judged.'),
  name: z.string().describe('Its name, such as HumanEval+.'),
  without_tests: z.array(z.string()).optional().describe('The rows that are left out because they have no tests.'),
  excluded: z.array(z.string()).optional().describe('Those that the config leaves out.'),
  dates: z
    .object({
      start: z.string().optional().describe('The first day.'),
      end: z.string().optional().describe('The day at whose start it ends.'),
      outside: z.int().describe('The number of rows that this leaves out.'),
    })
    .optional()
    .describe('The window to which the dataset is cut.'),
  unused_samples: z
    .record(z.string(), z.int())
    .optional()
    .describe('By system, the saved samples beyond the repetitions.'),
});
export type Benchmark = z.infer<typeof Benchmark>;

export const DatasetInfo = z.object({
  id: z.string().min(1).describe('The id of the dataset.'),
  title: z.string().optional().describe('Its heading.'),
  version: z.string().optional().describe("Its authors' name for this version."),
  license: z.string().optional().describe('The licence of its cases.'),
  visibility: Visibility.default('public').describe('Unless public, a release withholds briefs and candidates.'),
  seal: Digest.optional().describe('The published digest of the sealed dataset that these files are, unchanged.'),
  digest: Digest.optional().describe(
    'Of a dataset that comes with exgen: its published digest, which it was found to have.',
  ),
  benchmark: Benchmark.optional().describe(
    'For the `solution` task: what its rows were read as, and which are no case.',
  ),
});
export type DatasetInfo = z.infer<typeof DatasetInfo>;

/** What a dataset's file may say of itself. */
export const DatasetHeader = DatasetInfo.omit({ seal: true, digest: true, benchmark: true }).partial({ id: true });

export const DatasetFile = z.looseObject({ ...DatasetHeader.shape, cases: z.array(Case).min(1) });

export function publicCase(whole: Case, task: Task): PublicCase {
  const { id, title, brief, language, tags, starter, system_prompt, usual_prompt } = whole;
  const fields = {
    id,
    title,
    brief,
    language,
    tags,
    ...(task === 'solution' && { starter, system_prompt, usual_prompt }),
  };
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as PublicCase;
}
