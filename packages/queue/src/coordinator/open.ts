import { type Controls, Duration, digestJson, durationMs, ExgenError } from '@exgen/protocol';
import type { StudyControls } from '@exgen/study';
import { connect } from '../connection.ts';
import type { Requirements } from '../jobs.ts';
import { checkQueueable, queuedAdapterExecutor } from './adapters.ts';
import { queuedEvaluationExecutor } from './evaluations.ts';
import { ProgramQueue } from './program-queue.ts';

export interface QueueOptions {
  /** A Redis URL, or false for `--no-queue`. */
  queue?: string | false;
  lease?: string;
}

/** Connects to the queue, if there is one, before anything is recorded. */
export async function openQueue(
  { queue: url, lease }: QueueOptions,
  controls: Controls,
): Promise<StudyControls & AsyncDisposable> {
  if (!url && lease !== undefined) throw new ExgenError('input', '--lease needs --queue.');
  if (!url)
    return { ...controls, remoteAdapters: url === false ? url : undefined, [Symbol.asyncDispose]: async () => {} };
  const leaseMs = lease === undefined ? 30_000 : Duration.safeParse(lease).success ? durationMs(lease) : 0;
  if (leaseMs < 1000 || leaseMs > 24 * 3600 * 1000)
    throw new ExgenError('input', '--lease takes a time from 1s to 24h, with its unit.');

  const { stop, reporter } = controls;
  const opened = new AsyncDisposableStack();
  const connection = opened.use(await connect(url, reporter));
  const queues = new Map<string, ProgramQueue>();
  const queueFor = (requirements: Requirements): ProgramQueue => {
    const key = digestJson(requirements);
    const queue = queues.get(key) ?? opened.use(new ProgramQueue(connection, requirements, leaseMs, controls));
    queues.set(key, queue);
    return queue;
  };
  // A stage would also count what only waits for a worker.
  const count = (): void => reporter.running(queues.values().reduce((sum, { running }) => sum + running, 0));
  opened.adopt(setInterval(count, 200), clearInterval);
  return {
    stop,
    reporter: { ...reporter, running: count },
    remoteAdapters: {
      check: checkQueueable,
      executor: (ledger, mask) => queuedAdapterExecutor(queueFor, ledger, mask, reporter),
    },
    remoteEvaluators: (ledger, tools) => queuedEvaluationExecutor(queueFor, ledger, tools, reporter),
    [Symbol.asyncDispose]: () => opened.disposeAsync(),
  };
}
