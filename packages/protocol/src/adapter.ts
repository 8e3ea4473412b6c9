import { z } from 'zod';
import { PublicCase } from './case.ts';
import { Parameters, Task, UsageLimits } from './config.ts';

export const PROTOCOL_VERSION = 1;

/** A model whose name starts with this is an imitation, and makes its whole run illustrative. */
export const STAND_IN_MODEL = 'exgen-stand-in';

export const Limits = z.object({
  wall_time_ms: z.int().positive().optional().describe('The longest time, in milliseconds.'),
  ...UsageLimits.shape,
});
export type Limits = z.infer<typeof Limits>;

const amount = z.int().min(0).nullable();

/** What is unknown is null, never zero. */
export const Usage = z.object({
  model_calls: amount.describe('Calls to a model.'),
  input_tokens: amount.describe('Tokens that models read, cached ones included.'),
  output_tokens: amount.describe('Tokens that models wrote.'),
  cached_input_tokens: amount.describe('Input tokens that the provider had cached.'),
  total_tokens: amount.describe('All tokens. Default: input plus output.'),
  cost: z.number().min(0).nullable().describe('As the system reports it, in its own currency.'),
});
export type Usage = z.infer<typeof Usage>;

export const USAGE_FIELDS = Usage.keyof().options;

export const AdapterRequest = z.object({
  protocol: z.literal(PROTOCOL_VERSION),
  operation: z.enum(['generate', 'recover']),
  attempt_id: z.string(),
  task: Task,
  repetition: z.int().min(1),
  seed: z.int().min(0),
  case: PublicCase,
  limits: Limits,
  parameters: Parameters,
  output_dir: z.string().describe('An empty folder for the candidate.'),
  state_dir: z.string().describe("Outlives a crash, and is shared by the attempt's tries."),
});
export type AdapterRequest = z.infer<typeof AdapterRequest>;

const STATUSES = ['completed', 'failed', 'abstained', 'infrastructure_error'] as const;

/** What a reader must know of how a candidate came about. Null when the adapter does not say. */
export const ReplyFlags = z.object({
  cached: z.boolean().nullable().describe('A reply came from a cache, so it is not a fresh sample.'),
  truncated: z.boolean().nullable().describe('The reply was cut off by a token limit.'),
});

/** For a system whose usage is checked against its trace. A figure that is left out is not compared. */
const TraceHints = z.looseObject({
  attributes: z
    .record(z.string(), z.union([z.string(), z.number(), z.boolean()]))
    .nullish()
    .describe('A span with all of these belongs to the work, and so does its trace. Default: found by TRACEPARENT.'),
  models: z.array(z.string()).nullish().describe('The models that answered.'),
  response_ids: z.array(z.string()).nullish().describe("The provider's id of every response."),
  tool_calls: amount.optional().describe('Tool calls that the models asked for.'),
});

export const AdapterResponse = z.looseObject({
  status: z.enum(STATUSES),
  message: z.string().nullish(),
  model: z.string().nullish(),
  halt: z.boolean().nullish().describe('With infrastructure_error: nothing can work until someone acts.'),
  outage: z
    .boolean()
    .nullish()
    .describe('With infrastructure_error: the service is down (true), or turns down only this request (false).'),
  unsettled: z.boolean().nullish().describe('With infrastructure_error: work may go on, so `recover` must follow.'),
  awaits_batch: z
    .boolean()
    .nullish()
    .describe('With infrastructure_error: its request waits in a batch file. No retry is used up.'),
  continued: z.boolean().nullish().describe("It went on with an earlier try's work, so its wall time is not known."),
  usage: Usage.partial().loose().nullish(),
  telemetry: TraceHints.nullish(),
  ...ReplyFlags.partial().shape,
});
export type AdapterResponse = z.infer<typeof AdapterResponse>;

export const RecoverResponse = AdapterResponse.extend({ status: z.enum([...STATUSES, 'stopped', 'unknown']) });
export type RecoverResponse = z.infer<typeof RecoverResponse>;

export const DescribeRequest = z.object({
  protocol: z.literal(PROTOCOL_VERSION),
  operation: z.literal('describe'),
  task: Task,
  parameters: Parameters,
});
export type DescribeRequest = z.infer<typeof DescribeRequest>;

export const DescribeResponse = z.looseObject({
  name: z.string().nullish(),
  version: z.string().nullish(),
  ready: z.boolean().default(true),
  message: z.string().nullish(),
});
export type DescribeResponse = z.infer<typeof DescribeResponse>;
