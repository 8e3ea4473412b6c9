import { formatDuration, messageOf, type Stop } from '@exgen/protocol';
import { afterAbort } from './bell.ts';
import { Lease } from './lease.ts';
import { Line, type Parcel, pack } from './line.ts';
import type { Link } from './link.ts';
import { type Delivery, KEEP_MS } from './wire.ts';

/** How long a claim waits for its answer, and a granted one for all of its job. */
const [ANSWER_MS, JOB_MS] = [10_000, 300_000];
/** How long a worker that is cancelled goes on trying to deliver. */
const LAST_WORDS_MS = 8000;

/** What a job may ask of the worker that does it. */
export interface Duty {
  /** Aborts when the job must end. */
  signal: AbortSignal;
  /** Why the worker itself cut the job off, if it did. A fault that follows is then not the program's. */
  interruption(): string | undefined;
  /** Names the tag of the job's processes, which must not outlive the lease. */
  bind(tag: string): void;
  /** What the coordinator is to get if this worker is lost. */
  checkpoint(value: unknown): void;
}

/** A worker's side of one ticket, from the claim until the coordinator has recorded the result. */
export class Shift {
  readonly #line: Line;
  readonly #lease: Lease;
  readonly #leaseMs: number;
  readonly #stop: Stop;
  readonly #cancelled = new AbortController();
  readonly #over = new AbortController();
  #hasStarted = false;
  #checkpoint: Parcel | undefined;

  constructor(link: Link, ticket: string, leaseMs: number, stop: Stop) {
    this.#line = new Line(link, ticket, leaseMs, 'worker');
    this.#lease = new Lease(leaseMs);
    this.#leaseMs = leaseMs;
    this.#stop = stop;
  }

  /** Calls `perform` at most once, and `onFree` as soon as nothing runs any more. */
  async serve(
    claim: () => Promise<unknown>,
    perform: (job: unknown, duty: Duty) => Promise<unknown>,
    onFree: () => void,
  ): Promise<void> {
    using _lease = this.#lease;
    using _listener = await this.#line.listen();
    const beating = this.#beat();
    await claim();
    const job = await this.#awaitJob();
    const delivery = job === undefined ? undefined : await this.#work(job, perform);
    onFree();
    if (delivery) await this.#deliver(delivery);
    // In case a grant is still on its way.
    else if (!this.#over.signal.aborted) await this.#line.send('delivery', pack({ lost: 'never got the job.' }));
    const isDropped = this.#over.signal.aborted;
    this.#over.abort();
    await beating;
    if (isDropped) await this.#line.erase();
  }

  async #beat(): Promise<void> {
    let beat = 0;
    for await (const _ of this.#line.ticks(this.#over.signal)) {
      await this.#lease.renew(() => this.#line.write({ beat: `${++beat}`, ...(this.#hasStarted && { started: '1' }) }));
      const order = (await this.#line.read())?.order;
      if (order === 'cancel' || order === 'drop') this.#cancelled.abort();
      if (order === 'drop') this.#over.abort();
    }
  }

  async #awaitJob(): Promise<string | undefined> {
    const claimedAt = performance.now();
    for await (const _ of this.#line.ticks(this.#endSignal())) {
      const state = await this.#line.read();
      const job = state?.job ? await this.#line.receive('job', state.job) : undefined;
      if (job !== undefined) return this.#lease.hasLapsed() ? undefined : job;
      if (performance.now() - claimedAt > (state?.order === 'go' ? JOB_MS : ANSWER_MS)) break;
    }
    return undefined;
  }

  async #work(job: string, perform: (job: unknown, duty: Duty) => Promise<unknown>): Promise<Parcel> {
    this.#hasStarted = true;
    const done = new AbortController();
    const saving = this.#saveCheckpoints(done.signal);
    const duty: Duty = {
      signal: this.#endSignal(),
      interruption: () => {
        if (this.#lease.hasLapsed()) return `was cut off from the queue for ${formatDuration(this.#leaseMs)}.`;
        return this.#stop.cancel.aborted ? 'was stopped.' : undefined;
      },
      bind: (tag) => this.#lease.bind(tag),
      checkpoint: (value) => {
        this.#checkpoint = pack(value);
      },
    };
    try {
      return pack({ result: await perform(JSON.parse(job), duty) } satisfies Delivery);
    } catch (error) {
      return pack({ lost: `could not do the job: ${messageOf(error)}` } satisfies Delivery);
    } finally {
      this.#lease[Symbol.dispose]();
      done.abort();
      await saving;
    }
  }

  async #saveCheckpoints(done: AbortSignal): Promise<void> {
    for await (const _ of this.#line.ticks(done)) {
      const parcel = this.#checkpoint;
      const state = parcel && (await this.#line.read());
      if (state && state.checkpoint !== parcel.label) await this.#line.send('checkpoint', parcel, state.checkpoint);
    }
  }

  /** Keeps the result in Redis until it is recorded. A worker that is stopping leaves it there. */
  async #deliver(parcel: Parcel): Promise<void> {
    const doneAt = performance.now();
    using giveUp = afterAbort(this.#stop.cancel, LAST_WORDS_MS);
    for await (const _ of this.#line.ticks(AbortSignal.any([this.#over.signal, giveUp.signal]))) {
      const state = await this.#line.read();
      if (!state || state.order === 'drop') continue;
      const isThere = state.delivery === parcel.label || (await this.#line.send('delivery', parcel));
      if ((isThere && this.#stop.drain.aborted) || performance.now() - doneAt > KEEP_MS) return;
    }
  }

  #endSignal(): AbortSignal {
    return AbortSignal.any([this.#cancelled.signal, this.#lease.signal, this.#stop.cancel]);
  }
}
