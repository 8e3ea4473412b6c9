import type { Controls } from '@exgen/protocol';
import { Duration, durationMs, ExgenError } from '@exgen/protocol';
import type { StudyControls } from '@exgen/study';
import { checkQueueable, queuedAdapterExecutor } from './adapters.ts';
import { queuedEvaluationExecutor } from './evaluations.ts';

export interface QueueOptions {
  /** A Redis URL, or false for `--no-queue`. */
  queue?: string | false;
  lease?: string;
}

/** Connects to the queue, if there is one, before anything is recorded. Only then is its library loaded. */
export async function openQueue(
  { queue: url, lease }: QueueOptions,
  controls: Controls,
): Promise<StudyControls & AsyncDisposable> {
  if (!url && lease !== undefined) throw new ExgenError('input', '--lease needs --queue.');
  if (!url)
    return { ...controls, remoteAdapters: url === false ? url : undefined, [Symbol.asyncDispose]: async () => {} };
  const leaseMs = lease === undefined ? undefined : Duration.safeParse(lease).success ? durationMs(lease) : 0;
  if (leaseMs !== undefined && (leaseMs < 1000 || leaseMs > 24 * 3600 * 1000))
    throw new ExgenError('input', '--lease takes a time from 1s to 24h, with its unit.');
  const queue = await (await import('../coordinator.ts')).Coordinator.open(url, controls.reporter, leaseMs);
  return {
    stop: controls.stop,
    // A stage would count the jobs that only wait, so the queue does the counting.
    reporter: { ...controls.reporter, running: () => {} },
    remoteAdapters: { check: checkQueueable, executor: (ledger) => queuedAdapterExecutor(queue, ledger, controls) },
    remoteEvaluators: (ledger, tools) => queuedEvaluationExecutor(queue, ledger, tools, controls),
    [Symbol.asyncDispose]: () => queue[Symbol.asyncDispose](),
  };
}
