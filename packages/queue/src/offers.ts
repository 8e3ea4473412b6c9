import { Queue, Worker } from 'bullmq';
import type { Link } from './link.ts';
import { KEYS } from './wire.ts';

/**
 * The BullMQ queue of one need. Its jobs are empty offers, which hand out turns to claim work. One that is lost is
 * made again and one too many is declined, so nothing depends on how often it is delivered.
 */
export class Offers {
  readonly #link: Link;
  readonly #need: string;
  #queue: Queue | undefined;
  #worker: Worker | undefined;

  constructor(link: Link, need: string) {
    this.#link = link;
    this.#need = need;
  }

  count(): Promise<number | undefined> {
    return this.#use(() => this.#producer().getWaitingCount());
  }

  /** Whether they were added. */
  async add(amount: number): Promise<boolean> {
    const offers = Array.from({ length: amount }, () => ({
      name: 'offer',
      data: {},
      opts: { removeOnComplete: true },
    }));
    const added = await this.#use(() => this.#producer().addBulk(offers));
    if (added) await this.#link.attempt((redis) => redis.publish(KEYS.needs, ''));
    return added !== undefined;
  }

  /** Whether there was one. */
  async take(): Promise<boolean> {
    const taken = await this.#use(async () => {
      this.#worker ??= new Worker(this.#need, null, this.#options()).on('error', () => {});
      const token = crypto.randomUUID();
      const offer = await this.#worker.getNextJob(token, { block: false });
      await offer?.moveToCompleted(null, token, false);
      return offer;
    });
    return taken !== undefined;
  }

  /** With `erase`, the queue also leaves Redis. */
  async close({ erase = false } = {}): Promise<void> {
    if (erase) await this.#use(() => this.#producer().obliterate({ force: true }));
    const closing = [this.#queue?.close(), this.#worker?.close(true)];
    [this.#queue, this.#worker] = [undefined, undefined];
    await Promise.allSettled(closing);
  }

  #producer(): Queue {
    this.#queue ??= new Queue(this.#need, { ...this.#options(), streams: { events: { maxLen: 10 } } });
    if (this.#queue.listenerCount('error') === 0) this.#queue.on('error', () => {});
    return this.#queue;
  }

  #options(): { connection: Link['redis']; prefix: string; skipWaitingForReady: true } {
    return { connection: this.#link.redis, prefix: KEYS.offers, skipWaitingForReady: true };
  }

  /** A BullMQ object that was made while Redis was down never recovers, so a failure discards it. */
  #use<T>(use: () => Promise<T>): Promise<T | undefined> {
    return this.#link.attempt(() =>
      use().catch(async (error) => {
        await this.close();
        throw error;
      }),
    );
  }
}
