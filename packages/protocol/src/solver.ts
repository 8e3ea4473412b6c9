import { z } from 'zod';
import { Usage } from './adapter.ts';
import type { PlannedEvaluator } from './plan.ts';

export const SolverReply = z.object({
  request: z.string().describe('What was asked for, and which of the independent replies this is, such as `topic/2`.'),
  text: z.string().describe('As it came.'),
  ending: z
    .enum(['whole', 'truncated', 'refused', 'unparsable', 'too-long'])
    .describe('Only a `whole` reply is used. `too-long`: the request did not fit the model.'),
  model: z.string().nullable().describe('As the server names it.'),
  usage: Usage.describe('As the server reported it. What is unknown is null.'),
});
export type SolverReply = z.infer<typeof SolverReply>;

export const SolverRecord = z.object({
  replies: z.array(SolverReply).describe('All that the verdict rests on.'),
  usage: Usage.describe('Of those replies. A figure is null unless each of them has it.'),
  open: z
    .int()
    .min(0)
    .describe('The requests that wait in a batch file, or for a higher budget. With any, there is no verdict yet.'),
});
export type SolverRecord = z.infer<typeof SolverRecord>;

export const ListedPromise = z.object({
  quote: z.string().describe('The words that make it.'),
  file: z.string().describe('The statement, or a file of the starter.'),
  line: z.int().min(1).describe('Where the words start.'),
  input: z.string().describe('The calls as code, or the text on stdin in quotes.'),
  expected: z.string().describe('What is promised for that input.'),
  is_stated: z.boolean().describe('It is made in so many words, and not only implied.'),
  status: z
    .enum(['tested', 'untested', 'broken', 'unknown'])
    .describe(
      '`untested`: a program that breaks it passes. `broken`: by the solution. `unknown`: no program shows which.',
    ),
  tests: z.array(z.string()).describe('Those that fail a program which breaks it.'),
});
export type ListedPromise = z.infer<typeof ListedPromise>;

/** Undefined where a response has no such record, as an evaluator of the user's may have a field of that name. */
export function solverRecordOf({ solver }: { solver?: unknown }): SolverRecord | undefined {
  return solver === undefined ? undefined : SolverRecord.safeParse(solver).data;
}

/** The model that a built-in evaluator's parameter `solver` names. */
export function solverModelOf({
  evaluator,
  parameters,
}: Pick<PlannedEvaluator, 'evaluator' | 'parameters'>): string | undefined {
  return evaluator ? (parameters.solver as { model: string } | undefined)?.model : undefined;
}

/** A budget, as one evaluation sees it. */
export interface SolverAccount {
  count(reply: SolverReply): void;
  /** Why nothing more may be asked. */
  exhausted(): string | undefined;
}
