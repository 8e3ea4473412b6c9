import { type EvaluatorResponse, Isolation, Parameters } from '@exgen/protocol';
import { z } from 'zod';
import type { RowCase } from '../row.ts';
import type { Message } from './result.ts';

/** Of the evaluator that calls a reward function. */
export const RewardParameters = z.strictObject({
  language: z.enum(['typescript', 'python']),
  /** The reward's working folder, from the evaluator's. */
  project: z.string(),
  /** For TypeScript a file in the project, and for Python a name to import. */
  module: z.string(),
  function: z.string(),
  params: Parameters,
  /** What a Python reward gets of the project. */
  files: z.array(z.string()),
  isolation: Isolation,
  /** As `--python` takes it, from the project. */
  python: z.string().optional(),
});
export type RewardParameters = z.infer<typeof RewardParameters>;

/** Without a reply to judge, it only loads the function. It throws what the function throws. */
export type CallReward = (
  parameters: RewardParameters,
  judged?: { subject: RowCase; messages: Message[] },
) => Promise<{ answer?: unknown; evidence: Partial<EvaluatorResponse> }>;
