import { existsSync, lstatSync, readdirSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { localEvaluationExecutor } from '@exgen/evaluator-host';
import { withScratchFolder, writeTree } from '@exgen/files';
import type { Mask } from '@exgen/process';
import type { Call, Isolation, PlannedEvaluator, PlannedSystem } from '@exgen/protocol';
import { localAdapterExecutor, processTag } from '@exgen/runner';
import { BUILT_INS } from '@exgen/study';
import type { Job } from 'bullmq';
import pLimit from 'p-limit';
import { orGiveUp } from '../connection.ts';
import { decodeFiles, EvaluatorJob, type Files, packFolder, SystemJob } from '../jobs.ts';
import type { AllowedProgram } from './catalogue.ts';
import type { JobLock } from './lock.ts';

const SAVE_STATE_MS = 200;

interface JobContext {
  job: Job;
  lock: JobLock;
  signal: AbortSignal;
  isolation: Isolation;
  mask: Mask;
}

/** `label` names it in the worker's output. All of it is masked. */
interface Performed {
  label: string;
  call: Call<unknown>;
  output?: Files | string;
  state?: Files | string;
}

/** One call of an adapter, with this machine's command, parameters and folders. */
export async function callSystem(
  { program: system, folder }: AllowedProgram<PlannedSystem>,
  { job, lock, signal, isolation, mask }: JobContext,
): Promise<Performed> {
  const { request, timeout_ms, traceparent, ...sent } = SystemJob.parse(job.data);
  const [base, { parameters }] = [{ system, isolation, timeout_ms: timeout_ms ?? undefined, traceparent }, system];
  if (request.operation === 'describe') {
    const { describe } = localAdapterExecutor(folder, BUILT_INS.adapters, mask);
    return {
      label: `describe ${system.id}`,
      call: await describe({ ...base, request: { ...request, parameters } }, signal),
    };
  }
  return withScratchFolder(async (scratch) => {
    // As in a run, since an adapter may tell its tries apart by these paths.
    const state_dir = join(realpathSync(scratch), 'state');
    const output_dir = join(realpathSync(scratch), `try-${sent.try}`, 'output');
    writeTree(decodeFiles(sent.state), state_dir);
    writeTree(decodeFiles(sent.output), output_dir);
    lock.guard(processTag(output_dir));
    const packState = (): Files | string => (existsSync(state_dir) ? packFolder(state_dir, mask) : []);
    using saver = saveOnChange(state_dir, async () => {
      // In this order, so that the state never speaks of output that is not there. Only `recover` needs that output.
      const [state, output] = [packState(), system.supports.includes('recover') ? packFolder(output_dir, mask) : []];
      if (typeof state === 'string') throw new Error(state);
      await orGiveUp(
        job.updateData({ ...job.data, state, output: typeof output === 'string' ? [] : output }),
        lock.lost,
        0,
      );
      lock.lost.throwIfAborted();
    });
    const executor = localAdapterExecutor(folder, BUILT_INS.adapters, mask, saver.save);
    const call = await executor.call({ ...base, request: { ...request, parameters, output_dir, state_dir } }, signal);
    return { label: request.attempt_id, call, output: packFolder(output_dir, mask), state: packState() };
  });
}

export async function callEvaluator(
  { program, folder, toolchains }: AllowedProgram<PlannedEvaluator>,
  { job, signal, isolation, mask }: JobContext,
): Promise<Performed> {
  const { timeout_ms = null, files, exhausted, ...sent } = EvaluatorJob.parse(job.data);
  const executor = localEvaluationExecutor(folder, BUILT_INS.evaluators, mask);
  const call = await executor(
    {
      ...sent,
      files: decodeFiles(files),
      evaluator: { ...program, timeout_ms },
      isolation,
      account: { count: () => {}, exhausted: () => exhausted },
    },
    signal,
  );
  if (call.response?.verdict !== 'error') Object.assign(toolchains, call.response?.toolchains);
  return { label: `${program.id} on ${sent.case.id}`, call };
}

/** Calls `upload` soon after a file in the folder has changed, or at once on `save`. */
function saveOnChange(folder: string, upload: () => Promise<void>): Disposable & { save(): Promise<void> } {
  const fingerprint = (): string =>
    readdirSync(folder, { recursive: true, encoding: 'utf8' })
      .map((path) => [path, lstatSync(join(folder, path)).ctimeMs])
      .join();
  let saved = fingerprint();
  const oneAtATime = pLimit(1);
  const save = (): Promise<void> =>
    oneAtATime(async () => {
      const now = fingerprint();
      if (now !== saved) await upload();
      saved = now;
    });
  // It fails while the adapter is changing the folder, and is tried again.
  const timer = setInterval(() => oneAtATime.activeCount === 0 && save().catch(() => {}), SAVE_STATE_MS);
  return { save, [Symbol.dispose]: () => clearInterval(timer) };
}
