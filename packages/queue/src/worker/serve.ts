import { setTimeout as sleep } from 'node:timers/promises';
import { type Controls, messageOf, VERSION } from '@exgen/protocol';
import type { Job, Worker } from 'bullmq';
import pLimit from 'p-limit';
import { connect, NOTICE_TTL_MS, type Notice, orGiveUp } from '../connection.ts';
import { JobHeader } from '../jobs.ts';
import { type JobLock, keepLock } from './lock.ts';

/** A worker's files may change, so it checks a queue's requirements again after this time. */
const RECHECK_MS = 10_000;
const MAX_POLL_MS = 200;
/** A job whose lock expires fails, and is never started again. The first lock only lasts until `keepLock`. */
const BULLMQ = { maxStalledCount: 0, stalledInterval: 1000, lockDuration: 10_000 };

/** Gives the job's result. `signal` aborts when the job must end. */
export type Processor = (job: Job, lock: JobLock, signal: AbortSignal) => Promise<unknown>;

interface ServeOptions extends Controls {
  url: string;
  name: string;
  concurrency: number;
  /** Gives the processor for jobs with these requirements, which are untrusted. It throws the reason to refuse them. */
  accept(requirements: unknown): Promise<Processor>;
}

interface Subscription {
  worker: Worker;
  wantedAt: number;
  checkAt: number;
  running: number;
  /** Both are absent until the requirements have been checked. */
  processor?: Processor;
  refusal?: string;
}

/**
 * Takes jobs from every wanted queue whose requirements it meets, until it is stopped. It fetches them by hand, since
 * BullMQ's own loop cannot share one limit on concurrency between queues.
 */
export async function serveQueues({ url, name, concurrency, stop, reporter, accept }: ServeOptions): Promise<void> {
  using connection = await connect(url, reporter);
  const subscriptions = new Map<string, Subscription>();
  const cancels = new Map<string | undefined, AbortController>();

  const subscribe = (queue: string): Subscription => {
    const worker = new connection.bullmq.Worker(queue, null, { ...connection.options, ...BULLMQ }).on(
      'error',
      () => {},
    );
    void worker.startStalledCheckTimer();
    return { worker, wantedAt: 0, checkAt: 0, running: 0 };
  };
  const onWanted = async ({
    queue,
    title,
    exgen,
    requirements,
  }: Extract<Notice, { type: 'wanted' }>): Promise<void> => {
    const each = subscriptions.get(queue) ?? subscribe(queue);
    subscriptions.set(queue, each);
    each.wantedAt = performance.now();
    if (each.wantedAt >= each.checkAt) {
      each.checkAt = Number.POSITIVE_INFINITY;
      try {
        if (exgen !== VERSION) throw new Error(`It is exgen ${VERSION}, and the coordinator is exgen ${exgen}.`);
        [each.processor, each.refusal] = [await accept(requirements), undefined];
      } catch (error) {
        if (each.refusal !== messageOf(error)) reporter.warn(`This worker refuses ${title}: ${messageOf(error)}`);
        [each.processor, each.refusal] = [undefined, messageOf(error)];
      }
      each.checkAt = performance.now() + RECHECK_MS;
    }
    connection.send({
      type: 'offer',
      queue,
      worker: name,
      slots: each.processor ? concurrency : 0,
      refusal: each.refusal,
    });
  };
  connection.listen((notice) => {
    if (notice.type === 'cancel') cancels.get(notice.job)?.abort();
    if (notice.type === 'wanted' && !stop.drain.aborted) void onWanted(notice);
  });

  const nextJob = async (): Promise<[Job, Subscription, Processor] | undefined> => {
    for (let pollMs = 5; !stop.drain.aborted; pollMs = Math.min(pollMs * 1.5, MAX_POLL_MS)) {
      for (const [queue, each] of subscriptions) {
        const [{ worker, processor }, isWanted] = [each, performance.now() - each.wantedAt < NOTICE_TTL_MS];
        if (!isWanted && each.running === 0 && subscriptions.delete(queue)) worker.close(true).catch(() => {});
        if (!isWanted || !processor || stop.drain.aborted) continue;
        const job = await orGiveUp(
          worker.getNextJob(crypto.randomUUID(), { block: false }).catch(() => undefined),
          stop.drain,
        );
        if (!job) continue;
        each.running++;
        // It goes to the back, so that queues take turns.
        subscriptions.delete(queue);
        subscriptions.set(queue, each);
        return [job, each, processor];
      }
      await sleep(pollMs);
    }
    return undefined;
  };
  const runJob = async (job: Job, subscription: Subscription, processor: Processor): Promise<void> => {
    if (job.deferredFailure) throw new Error('Its worker fell silent.');
    const { lease_ms, server } = JobHeader.parse(job.data);
    // A snapshot may bring back, as waiting, a job that has run since.
    if (server !== (await connection.serverId())) throw new Error('Redis restarted while its job was waiting.');
    using lock = await keepLock(job, lease_ms);
    lock.lost.throwIfAborted();
    const cancel = new AbortController();
    cancels.set(job.id, cancel);
    const result = await processor(job, lock, AbortSignal.any([cancel.signal, lock.lost, stop.cancel]))
      .catch((error) => {
        // A worker that could not do one job must not run through the others before it is checked again.
        [subscription.processor, subscription.checkAt] = [undefined, 0];
        throw new Error(`The worker ${name} could not do the job: ${messageOf(error)}`);
      })
      .finally(() => cancels.delete(job.id));
    await job.moveToCompleted(result, job.token as string, false);
  };
  const oneAtATime = pLimit(1);
  const slot = async (): Promise<void> => {
    for (let next = await oneAtATime(nextJob); next; next = await oneAtATime(nextJob)) {
      const [job, subscription] = next;
      const done = runJob(...next)
        .catch((error) => job.moveToFailed(error, job.token as string, false))
        .catch((error) => reporter.warn(`The end of a job could not be delivered: ${messageOf(error)}`));
      await orGiveUp(done, stop.cancel);
      subscription.running--;
    }
  };

  reporter.say?.(`The worker ${name} is ready on ${connection.address}, for ${concurrency} at once.`);
  await Promise.all(Array.from({ length: concurrency }, slot));
  const closing = Promise.allSettled(subscriptions.values().map(({ worker }) => worker.close(true)));
  await orGiveUp(closing, stop.drain, 1000);
}
