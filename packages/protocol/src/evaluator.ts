import { z } from 'zod';
import { PROTOCOL_VERSION } from './adapter.ts';
import { Case } from './case.ts';
import { Parameters, Task } from './config.ts';
import { ExtractedCode, TestOutcome } from './solution.ts';
import { ListedPromise, SolverRecord } from './solver.ts';

export const EvaluatorRequest = z.object({
  protocol: z.literal(PROTOCOL_VERSION),
  operation: z.literal('evaluate'),
  task: Task,
  case: Case,
  candidate_dir: z.string().describe('A throw-away copy of the candidate, under a neutral name.'),
  parameters: Parameters,
});
export type EvaluatorRequest = z.infer<typeof EvaluatorRequest>;

export const Verdict = z.enum(['accepted', 'rejected', 'error']);
export type Verdict = z.infer<typeof Verdict>;

export const Location = z.object({
  file: z.string().describe('Relative to the candidate.'),
  line: z.int().min(0).nullish().describe('The first line, counted from 1.'),
  end_line: z.int().min(0).nullish().describe('The last line.'),
});
export type Location = z.infer<typeof Location>;

export const Finding = z.object({
  message: z.string().describe('What was found.'),
  file: z.string().nullish().describe('Relative to the candidate.'),
  ...Location.omit({ file: true }).shape,
  category: z.string().nullish().describe('The kind of finding, within its check.'),
  related: z.array(Location).nullish().describe('The other places that it is about.'),
  diff: z.string().nullish().describe('The hunks of a unified diff against `file`.'),
  witness: z
    .object({
      input: z.string().describe('The calls as code, or the text on stdin in quotes.'),
      expected: z.string().describe('What the solution gives.'),
      got: z.string().describe('What the wrong program gives.'),
    })
    .nullish()
    .describe('An input on which a program that passes every test is wrong.'),
});
export type Finding = z.infer<typeof Finding>;

export const Check = z.object({
  id: z.string().min(1).describe('The name of the check.'),
  status: z.enum(['pass', 'fail', 'warn', 'skip']).describe('Its result.'),
  message: z.string().nullish().describe('Its result in words.'),
  findings: z.array(Finding).nullish().describe('The evidence for it.'),
});
export type Check = z.infer<typeof Check>;

/** Versions by tool name, such as `{ python: "3.11.2" }`. */
export const ToolVersions = z.record(z.string(), z.string());
export type ToolVersions = z.infer<typeof ToolVersions>;

/** An evaluator may use such a name for something of its own. That stays private, like any unknown field. */
const Evidence = z.unknown() as unknown as z.ZodType<never>;

export const EvaluatorResponse = z.looseObject({
  verdict: Verdict,
  message: z.string().nullish(),
  score: z.number().min(0).max(1).nullish(),
  checks: z.array(Check.extend({ findings: z.array(Finding.loose()).nullish() }).loose()).nullish(),
  metrics: z.record(z.string(), z.unknown()).nullish(),
  fingerprint: z.string().max(200).nullish().describe('The same for candidates that are in essence one exercise.'),
  test_results: z
    .array(TestOutcome)
    .or(Evidence)
    .nullish()
    .describe('For the `solution` task: one for each hidden test.'),
  extracted_code: ExtractedCode.or(Evidence)
    .nullish()
    .describe('For the `solution` task: the program that was found in a reply.'),
  promises: z.array(ListedPromise).or(Evidence).nullish().describe('What the statement promises, as a solver read it.'),
  solver: SolverRecord.or(Evidence).nullish().describe('What a solver was asked for, and what it replied.'),
  toolchains: ToolVersions.nullish().describe(
    'The tools that the verdict depends on. A run never mixes their versions.',
  ),
});
export type EvaluatorResponse = z.infer<typeof EvaluatorResponse>;
