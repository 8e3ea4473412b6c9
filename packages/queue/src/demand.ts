import { Bell } from './bell.ts';
import type { Link, Voice } from './link.ts';
import { Offers } from './offers.ts';
import { type Advert, Answer, BEAT_MS, KEYS, NEED_MS, readAs } from './wire.ts';

/** How long no fit worker must have been heard before the user is told. */
const QUIET_MS = 3 * BEAT_MS;

export interface Claim {
  worker: string;
  ticket: string;
}

/** A coordinator's standing wish for workers of one kind. Each claim goes to the job that has waited longest. */
export class Demand implements AsyncDisposable {
  readonly #id = crypto.randomUUID();
  readonly #link: Link;
  readonly #advert: Advert;
  readonly #voice: Voice;
  readonly #decline: (claim: Claim) => void;
  readonly #waiting = new Set<(claim?: Claim) => void>();
  readonly #refusals = new Set<string>();
  /** A Redis that restarts from a snapshot brings back claims that were granted. */
  readonly #tickets = new Set<string>();
  readonly #bell = new Bell();
  readonly #closed = new AbortController();
  readonly #tended: Promise<void>;
  #fitAt = performance.now();
  #hasExplained = false;

  constructor(link: Link, advert: Advert, voice: Voice, decline: (claim: Claim) => void) {
    this.#link = link;
    this.#advert = advert;
    this.#voice = voice;
    this.#decline = decline;
    this.#tended = this.#tend();
  }

  /** Undefined when `signal` aborts first. */
  next(signal: AbortSignal): Promise<Claim | undefined> {
    return new Promise((resolve) => {
      if (signal.aborted) return resolve(undefined);
      const leave = (): void => settle();
      const settle = (claim?: Claim): void => {
        this.#waiting.delete(settle);
        signal.removeEventListener('abort', leave);
        resolve(claim);
      };
      signal.addEventListener('abort', leave);
      this.#waiting.add(settle);
      this.#bell.ring();
    });
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.#closed.abort();
    await this.#tended;
  }

  async #tend(): Promise<void> {
    const [link, id] = [this.#link, this.#id];
    const offers = new Offers(link, id);
    using _ = await link.listen(KEYS.answers(id), this.#bell);
    let [offered, dueAt] = [0, 0];
    for await (const _ of this.#bell.ticks(BEAT_MS, this.#closed.signal)) {
      if (performance.now() >= dueAt) {
        dueAt = performance.now() + BEAT_MS;
        const advert = JSON.stringify(this.#advert);
        await link.transact((commands) => commands.set(KEYS.need(id), advert, 'PX', NEED_MS).sadd(KEYS.needs, id));
        offered = (await offers.count()) ?? offered;
      }
      offered = Math.max(0, offered - (await this.#hear()));
      const missing = this.#waiting.size - offered;
      if (missing > 0 && (await offers.add(missing))) offered += missing;
      this.#explain();
    }
    await link.transact((commands) => commands.del(KEYS.need(id)).srem(KEYS.needs, id));
    await offers.close({ erase: true });
    await this.#hear();
  }

  /** Gives the number of claims. */
  async #hear(): Promise<number> {
    const texts = await this.#link.attempt((redis) => redis.lpop(KEYS.answers(this.#id), 10_000));
    const answers = (texts ?? []).flatMap((text) => readAs(Answer, text) ?? []);
    for (const { worker, refusal, ticket } of answers) {
      if (refusal === undefined) [this.#fitAt, this.#hasExplained] = [performance.now(), false];
      else this.#warnOnce(`The worker ${worker} refuses ${this.#advert.title}: ${refusal}`);
      if (ticket === undefined || this.#tickets.has(ticket)) continue;
      this.#tickets.add(ticket);
      const [first = this.#decline] = this.#waiting;
      first({ worker, ticket });
    }
    return answers.filter(({ ticket }) => ticket).length;
  }

  #warnOnce(message: string): void {
    if (!this.#refusals.has(message)) this.#voice.warn(message);
    this.#refusals.add(message);
  }

  #explain(): void {
    const quietMs = performance.now() - Math.max(this.#fitAt, this.#link.troubleAt);
    if (this.#hasExplained || this.#waiting.size === 0 || quietMs < QUIET_MS) return;
    this.#hasExplained = true;
    this.#voice.say?.(
      `exgen is waiting for a worker that can run ${this.#advert.title}; nothing is used up meanwhile. ` +
        `Start one with "exgen worker --queue ${this.#link.address} CONFIG".`,
    );
  }
}
