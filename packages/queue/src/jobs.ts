import { checkTree, type Tree } from '@exgen/files';
import { GRACE_MS, type Mask } from '@exgen/process';
import {
  AdapterRequest,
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
  RecoverResponse,
  SolverReply,
  Task,
  ToolVersions,
} from '@exgen/protocol';
import { readOutput } from '@exgen/runner';
import { z } from 'zod';

/** What a worker needs for the jobs of one queue. The command, parameters and variables come from its own config. */
export const Requirements = z.object({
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
export type Requirements = z.infer<typeof Requirements>;

export function requirementsFor(program: PlannedSystem | PlannedEvaluator, isolation: Isolation): Requirements {
  const { id, digest, version, files } = program;
  const [kind, builtIn] =
    'adapter' in program ? (['system', program.adapter] as const) : (['evaluator', program.evaluator] as const);
  return { kind, id, digest, version, built_in: builtIn?.name, files, isolation, toolchains: {} };
}

/** In base64. */
const Files = z.array(z.tuple([z.string(), z.string()]));
export type Files = z.infer<typeof Files>;

/** Applies the limits of a local folder to files from another machine. There is no way to send a link. */
export function decodeFiles(files: Files): Tree {
  const odd = files.find(([path]) => path.split('/').some((name) => name === '' || name === '.'));
  if (odd) throw new ExgenError('input', `${JSON.stringify(odd[0].slice(0, 80))} is not the relative path of a file.`);
  const tree = new Map(files.map(([path, content]) => [path, Buffer.from(content, 'base64')]));
  checkTree(tree);
  return tree;
}

export function encodeFiles(tree: Tree): Files {
  return [...tree].map(([path, content]) => [path, content.toBase64()]);
}

/** A folder's files with secrets masked, or why they are refused. */
export function packFolder(folder: string, mask: Mask): Files | string {
  const tree = readOutput(folder, mask);
  return typeof tree === 'string' ? tree : encodeFiles(tree);
}

/** A job's lock outlasts its lease until the job's processes are surely dead. */
export function lockDuration(leaseMs: number): number {
  return Math.ceil(leaseMs * 1.05) + GRACE_MS + 1000;
}

/** Of every job. `server` is the Redis process to which it was added. */
export const JobHeader = z.object({ lease_ms: z.int().positive(), server: z.string().optional() });

const call = { timeout_ms: z.int().positive().nullish(), traceparent: z.string().optional() };

/** While the job runs, its worker updates `state` and `output`, which so outlive that worker. */
export const SystemJob = z.object({
  ...call,
  request: z.union([
    AdapterRequest.omit({ parameters: true, output_dir: true, state_dir: true }),
    DescribeRequest.omit({ parameters: true }),
  ]),
  try: z.int().default(1),
  state: Files.default([]),
  output: Files.default([]),
});

export const EvaluatorJob = z.object({
  ...call,
  task: Task,
  case: Case,
  files: Files,
  replies: z.array(SolverReply).optional(),
  /** Why the budget allows the solver no call. */
  exhausted: z.string().optional(),
});

function callResult<Response>(response: z.ZodType<Response>) {
  return z.object({
    worker: z.string(),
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

export const DescribeResult = callResult(DescribeResponse);
export const EvaluationResult = callResult(EvaluatorResponse);
/** A text in place of files says why they were refused. */
export const TryResult = callResult(RecoverResponse).extend({
  output: Files.or(z.string()),
  state: Files.or(z.string()),
});
