import { lstatSync, mkdirSync, readdirSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { encodeFiles, localEvaluationExecutor } from '@exgen/evaluator-host';
import { withScratchFolder, writeTree } from '@exgen/files';
import type { Mask } from '@exgen/process';
import type { Call, EvaluatorResponse, Isolation, PlannedEvaluator, PlannedSystem } from '@exgen/protocol';
import type { Duty } from '@exgen/queue';
import { localAdapterExecutor, readOutput, tagOf } from '@exgen/runner';
import { BUILT_INS } from '@exgen/study';
import type { z } from 'zod';
import type { Entry } from './catalogue.ts';
import { decodeFiles, type EvaluatorJob, type Files, type SystemJob } from './messages.ts';

const CHECKPOINT_MS = 1000;

/** One try or `describe`, with this machine's command, parameters and folders. All that it gives is masked. */
export async function callSystem(
  { program: system, folder }: Entry<PlannedSystem>,
  { request, state, timeout_ms, traceparent }: z.infer<typeof SystemJob>,
  isolation: Isolation,
  mask: Mask,
  duty: Duty,
): Promise<{ call: Call<unknown>; output?: Files | string; state?: Files | string }> {
  const executor = localAdapterExecutor(folder, BUILT_INS.adapters, mask);
  const [job, { parameters }] = [{ system, isolation, timeout_ms: timeout_ms ?? undefined, traceparent }, system];
  if (request.operation === 'describe')
    return { call: await executor.describe({ ...job, request: { ...request, parameters } }, duty.signal) };

  return withScratchFolder(async (scratch) => {
    const [output_dir, state_dir] = [join(realpathSync(scratch), 'output'), join(realpathSync(scratch), 'state')];
    const read = (from: string): Files | string => {
      const tree = readOutput(from, mask);
      return typeof tree === 'string' ? tree : encodeFiles(tree);
    };
    mkdirSync(output_dir);
    writeTree(decodeFiles(state), state_dir);
    duty.bind(tagOf(output_dir));
    using _ = onChange(state_dir, () => {
      const files = read(state_dir);
      if (typeof files !== 'string') duty.checkpoint(files);
    });
    const call = await executor.call(
      { ...job, request: { ...request, parameters, output_dir, state_dir } },
      duty.signal,
    );
    return {
      call,
      output: read(output_dir),
      state: lstatSync(state_dir, { throwIfNoEntry: false }) ? read(state_dir) : [],
    };
  });
}

export function callEvaluator(
  { program, folder }: Entry<PlannedEvaluator>,
  { timeout_ms = null, ...job }: z.infer<typeof EvaluatorJob>,
  isolation: Isolation,
  mask: Mask,
  duty: Duty,
): Promise<Call<EvaluatorResponse>> {
  // It throws for a path that leads outside the scratch folder.
  decodeFiles(job.files);
  const executor = localEvaluationExecutor(folder, BUILT_INS.evaluators, mask);
  return executor({ ...job, evaluator: { ...program, timeout_ms }, isolation }, duty.signal);
}

/** Calls `react` soon after a file in the folder has changed. */
function onChange(folder: string, react: () => void): Disposable {
  const stamp = (): string =>
    readdirSync(folder, { recursive: true, encoding: 'utf8' })
      .map((path) => [path, lstatSync(join(folder, path)).ctimeMs])
      .join();
  let last = stamp();
  const timer = setInterval(() => {
    try {
      const now = stamp();
      if (now !== last) react();
      last = now;
    } catch {
      // The adapter is changing the folder just now.
    }
  }, CHECKPOINT_MS);
  return { [Symbol.dispose]: () => clearInterval(timer) };
}
