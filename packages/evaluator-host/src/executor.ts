import { realpathSync } from 'node:fs';
import { join } from 'node:path';
import { type Tree, withScratchFolder, writeTree } from '@exgen/files';
import { callBuiltIn, callProcess, environmentFor, type Mask } from '@exgen/process';
import {
  type Call,
  type Case,
  type Evaluator,
  type EvaluatorContext,
  type EvaluatorRequest,
  EvaluatorResponse,
  type Isolation,
  type PlannedEvaluator,
  PROTOCOL_VERSION,
  type Task,
  type ToolVersions,
} from '@exgen/protocol';

/** One evaluation. It says nothing of the system that made the candidate. */
interface EvaluationJob extends Pick<EvaluatorContext, 'replies' | 'isReplay' | 'account'> {
  evaluator: PlannedEvaluator;
  isolation: Isolation;
  task: Task;
  case: Case;
  files: Tree;
  /** The versions that the run's earlier verdicts used. A worker with others must not take the job. */
  toolchains?: ToolVersions;
  traceparent?: string;
}

/** Runs a job, here or elsewhere. One that ran elsewhere is kept there until `acknowledge` says that it is recorded. */
export type EvaluationExecutor = (
  job: EvaluationJob,
  signal: AbortSignal,
) => Promise<Call<EvaluatorResponse> & { acknowledge?(): Promise<void> }>;

export function localEvaluationExecutor(
  folder: string,
  builtIns: readonly Evaluator[],
  mask: Mask,
): EvaluationExecutor {
  return ({ evaluator, isolation, task, case: subject, files, traceparent, replies, isReplay, account }, signal) =>
    withScratchFolder(async (scratch) => {
      const candidate_dir = join(realpathSync(scratch), 'candidate');
      writeTree(files, candidate_dir);
      const { parameters, command, timeout_ms } = evaluator;
      const request: EvaluatorRequest = {
        protocol: PROTOCOL_VERSION,
        operation: 'evaluate',
        task,
        case: subject,
        candidate_dir,
        parameters,
      };
      const options = { schema: EvaluatorResponse, mask, signal, timeoutMs: timeout_ms ?? undefined };
      const env = environmentFor(evaluator, traceparent);
      const builtIn = builtIns.find(({ name }) => name === evaluator.evaluator?.name);
      const call = command
        ? await callProcess(request, { ...options, command, cwd: folder, env })
        : await callBuiltIn(
            async (stop) =>
              builtIn?.evaluate(request, { folder, env, isolation, signal: stop, replies, isReplay, account }),
            options,
          );
      // The copy is about to go, and a path is of use only within the candidate.
      const relative = (_: string, value: unknown): unknown =>
        typeof value === 'string' ? value.replaceAll(`${candidate_dir}/`, '').replaceAll(candidate_dir, '.') : value;
      return { ...call, response: JSON.parse(JSON.stringify(call.response), relative) };
    });
}

/** A call that went wrong is the verdict `error`. Undefined when the user cancelled it. */
export function evaluatorResponse({ fault, detail, response }: Call<EvaluatorResponse>): EvaluatorResponse | undefined {
  if (fault === 'cancelled') return undefined;
  if (response && !fault) return response;
  return { verdict: 'error', message: [detail, response?.message].filter(Boolean).join(' ') };
}
