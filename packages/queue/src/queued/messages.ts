import { checkTree, type Tree } from '@exgen/files';
import {
  AdapterRequest,
  AdapterResponse,
  Case,
  DescribeRequest,
  DescribeResponse,
  Digest,
  Environment,
  EvaluatorResponse,
  ExgenError,
  Fault,
  Isolation,
  Name,
  type PlannedEvaluator,
  type PlannedSystem,
  Task,
  ToolVersions,
} from '@exgen/protocol';
import { z } from 'zod';

/** Names a program. It holds no command, parameter or variable: a worker takes those from its own config. */
export const Terms = z.object({
  kind: z.enum(['system', 'evaluator']),
  id: Name,
  digest: Digest,
  version: z.string().nullable(),
  built_in: z.string().optional(),
  /** Only to explain a refusal. */
  files: z.record(z.string(), Digest),
  isolation: Isolation,
  language: z.string().nullish(),
  toolchains: ToolVersions.default({}),
});
export type Terms = z.infer<typeof Terms>;

export function termsOf(program: PlannedSystem | PlannedEvaluator, isolation: Isolation): Terms {
  const { id, digest, version, files } = program;
  const [kind, builtIn] =
    'adapter' in program ? (['system', program.adapter] as const) : (['evaluator', program.evaluator] as const);
  return { kind, id, digest, version, built_in: builtIn?.name, files, isolation, toolchains: {} };
}

/** In base64. */
export const Files = z.array(z.tuple([z.string(), z.string()]));
export type Files = z.infer<typeof Files>;

/** Holds files from another machine to the limits of a local folder. There is no way to send a link. */
export function decodeFiles(files: Files): Tree {
  const odd = files.find(([path]) => path.split('/').some((name) => name === '' || name === '.'));
  if (odd) throw new ExgenError('input', `${JSON.stringify(odd[0].slice(0, 80))} is no relative path of a file.`);
  const tree = new Map(files.map(([path, content]) => [path, Buffer.from(content, 'base64')]));
  checkTree(tree);
  return tree;
}

const job = { timeout_ms: z.int().positive().nullish(), traceparent: z.string().optional() };

export const SystemJob = z.object({
  ...job,
  request: z.discriminatedUnion('operation', [
    AdapterRequest.omit({ parameters: true, output_dir: true, state_dir: true }).extend({
      operation: z.literal('generate'),
    }),
    DescribeRequest.omit({ parameters: true }),
  ]),
  state: Files.default([]),
});

export const EvaluatorJob = z.object({ ...job, task: Task, case: Case, files: Files });

function resultOf<Response>(response: z.ZodType<Response>) {
  return z.object({
    call: z.object({
      fault: Fault.nullable(),
      detail: z.string().nullable(),
      response: response.nullable(),
      wall_time_ms: z.int().min(0).nullable(),
      log: z.string(),
    }),
    workplace: z.object({ environment: Environment, folders: z.array(z.string()) }),
  });
}

export const DescribeResult = resultOf(DescribeResponse);
export const EvaluationResult = resultOf(EvaluatorResponse);
/** A text in place of files says why they were refused. */
export const TryResult = resultOf(AdapterResponse).extend({
  output: Files.or(z.string()),
  state: Files.or(z.string()),
});
