import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Controls, digestHex, digestJson, ExgenError, messageOf, VERSION } from '@exgen/protocol';
import type { Job, Queue, QueueEvents } from 'bullmq';
import pLimit from 'p-limit';
import { type Connection, NOTICE_MS, NOTICE_TTL_MS, type Notice, orGiveUp } from '../connection.ts';
import { lockDuration, type Requirements } from '../jobs.ts';

/** For the jobs of a coordinator that never comes back. */
const KEEP = { age: 7 * 24 * 3600 };
/** In case the event of a job's end is missed. */
const POLL_MS = 500;
/** How long a wait for a worker lasts before the user is told. */
const QUIET_MS = 3000;

/** `data` is the job's, as its worker last updated it. */
export type JobEnd = { result: unknown } | { fault: 'interrupted' | 'cancelled'; detail: string; data?: unknown };

/** The BullMQ queue for the jobs that have the same requirements. Only workers that meet them take from it. */
export class ProgramQueue implements AsyncDisposable {
  /** The jobs that this process is waiting for. */
  running = 0;
  readonly #queue: Queue;
  readonly #events: QueueEvents;
  readonly #title: string;
  readonly #timer: Timer;
  readonly #offers = new Map<string, { slots: number; at: number; refusal?: string }>();
  readonly #limit = pLimit(1);
  #servedAt = performance.now();

  constructor(
    private readonly connection: Connection,
    requirements: Requirements,
    private readonly leaseMs: number,
    private readonly controls: Controls,
  ) {
    const { bullmq, options } = connection;
    const queue = digestHex(digestJson([VERSION, requirements])).slice(0, 32);
    this.#title = `the ${requirements.kind} ${requirements.id}`;
    // An event has a copy of its job's result, so few are kept. The connection reports errors.
    this.#queue = new bullmq.Queue(queue, { ...options, streams: { events: { maxLen: 100 } } }).on('error', () => {});
    this.#events = new bullmq.QueueEvents(queue, options).setMaxListeners(0).on('error', () => {});
    connection.listen((notice) => notice.type === 'offer' && notice.queue === queue && this.#onOffer(notice));
    const announce = (): void => {
      connection.send({ type: 'wanted', queue, title: this.#title, exgen: VERSION, requirements });
      this.#explainWait();
    };
    announce();
    this.#timer = setInterval(announce, NOTICE_MS);
  }

  /** Does no more `work` at once than the workers have room for, so that a job seldom waits in Redis. */
  whenFree<T>(work: () => Promise<T>): Promise<T | undefined> {
    const { drain } = this.controls.stop;
    return this.#limit(async () => {
      while (this.#slots() === 0 && !drain.aborted) await sleep(20);
      return drain.aborted ? undefined : work();
    });
  }

  async has(id: string): Promise<boolean> {
    const state = await orGiveUp(this.#queue.getJobState(id), this.controls.stop.drain);
    return state !== undefined && state !== 'unknown';
  }

  /** Adds a job and waits for its end; without `data`, only waits. Undefined if it was cancelled and no end was seen. */
  async run(id: string, data?: object): Promise<JobEnd | undefined> {
    const addAndWait = async (): Promise<JobEnd> => {
      const header = { lease_ms: this.leaseMs, server: await this.connection.serverId() };
      const options = { jobId: id, removeOnComplete: KEEP, removeOnFail: KEEP };
      if (data) await this.#queue.add(this.#title, { ...data, ...header }, options);
      return this.#waitFor(id);
    };
    this.running++;
    try {
      return await orGiveUp(addAndWait(), this.controls.stop.cancel);
    } catch (error) {
      const advice = 'Fix the cause, and run the command again.';
      throw new ExgenError(
        'environment',
        `The queue at ${this.connection.address} fails: ${messageOf(error)} ${advice}`,
      );
    } finally {
      this.running--;
    }
  }

  /** Once the job's end is recorded. */
  async remove(id: string): Promise<void> {
    await orGiveUp(this.#queue.remove(id), this.controls.stop.cancel);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    clearInterval(this.#timer);
    const closing = Promise.allSettled([this.#queue.trimEvents(0), this.#events.close(), this.#queue.close()]);
    await orGiveUp(closing, AbortSignal.abort(), NOTICE_MS);
  }

  async #waitFor(id: string): Promise<JobEnd> {
    const { drain, cancel } = this.controls.stop;
    for (;;) {
      const completed = once(this.#events, `completed:${id}`, { signal: AbortSignal.timeout(POLL_MS) }).catch(() => {});
      const state = await this.#queue.getJobState(id);
      const isUnwanted = state === 'waiting' && (cancel.aborted || (drain.aborted && this.#slots() === 0));
      if (isUnwanted || ['completed', 'failed', 'unknown'].includes(state)) {
        const job: Job | undefined = await this.#queue.getJob(id);
        if (!job) break;
        if (state === 'completed') return { result: job.returnvalue };
        if (state === 'failed') return { fault: 'interrupted', detail: job.failedReason ?? '', data: job.data };
        if (isUnwanted && (await this.#queue.remove(id)))
          return { fault: 'cancelled', detail: 'It was cancelled.', data: job.data };
      }
      if (cancel.aborted) this.connection.send({ type: 'cancel', job: id });
      await completed;
    }
    // A worker may still be running it, until it notices that its lock is gone.
    await sleep(lockDuration(this.leaseMs), undefined, { ref: false });
    return { fault: 'interrupted', detail: 'Redis does not have its job.' };
  }

  #onOffer({ worker, slots, refusal }: Extract<Notice, { type: 'offer' }>): void {
    if (refusal && refusal !== this.#offers.get(worker)?.refusal)
      this.controls.reporter.warn(`The worker ${worker} refuses ${this.#title}: ${refusal}`);
    this.#offers.set(worker, { slots, refusal, at: performance.now() });
    this.#limit.concurrency = Math.max(1, this.#slots());
  }

  #slots(): number {
    const current = this.#offers.values().filter(({ at }) => performance.now() - at < NOTICE_TTL_MS);
    return current.reduce((sum, { slots }) => sum + slots, 0);
  }

  #explainWait(): void {
    if (this.#slots() > 0 || this.#limit.activeCount + this.running === 0) this.#servedAt = performance.now();
    if (performance.now() - this.#servedAt < QUIET_MS) return;
    this.#servedAt = Number.POSITIVE_INFINITY;
    this.controls.reporter.say?.(
      `exgen is waiting for a worker that can run ${this.#title}; nothing is used up meanwhile. ` +
        `Start one with "exgen worker --queue ${this.connection.address} CONFIG".`,
    );
  }
}
