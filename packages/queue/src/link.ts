import { ExgenError, messageOf, type Reporter } from '@exgen/protocol';
import { type ChainableCommander, Redis } from 'ioredis';
import { parseAddress } from './address.ts';
import type { Bell } from './bell.ts';

export type Voice = Pick<Reporter, 'warn' | 'say'>;

const SILENCE_MS = 15_000;

/** The connection to Redis. Nothing is queued or sent again behind the caller's back: what fails is tried anew. */
export class Link implements Disposable {
  readonly address: string;
  readonly redis: Redis;
  /** By `performance.now()`. What others wrote before then may have been lost unseen. */
  troubleAt = 0;
  readonly #listener: Redis;
  readonly #bells = new Map<string, Bell>();
  readonly #voice: Voice;
  #complaint: string | undefined;

  static async open(url: string, voice: Voice): Promise<Link> {
    const link = new Link(url, voice);
    let cause: unknown;
    link.redis.once('error', (error) => (cause = error));
    await Promise.all([link.redis.connect(), link.#listener.connect()]).catch((error) => (cause ??= error));
    if (cause === undefined) return link;
    link[Symbol.dispose]();
    throw new ExgenError(
      'environment',
      `The queue at ${link.address} cannot be used: ${messageOf(cause).replace(/\.$/, '')}.\n` +
        'Check that Redis or Valkey runs there, and the password in --queue or EXGEN_QUEUE.',
    );
  }

  private constructor(url: string, voice: Voice) {
    const { shown, options } = parseAddress(url);
    this.address = shown;
    this.#voice = voice;
    this.redis = new Redis({
      ...options,
      lazyConnect: true,
      enableOfflineQueue: false,
      maxRetriesPerRequest: 0,
      connectTimeout: SILENCE_MS,
      socketTimeout: SILENCE_MS,
      retryStrategy: (times) => Math.min(times * 100, 1000),
    });
    this.#listener = this.redis.duplicate().on('message', (channel) => this.#bells.get(channel)?.ring());
    // A command that fails reports the error.
    for (const connection of [this.redis, this.#listener]) connection.setMaxListeners(0).on('error', () => {});
    this.redis.on('ready', () => {
      this.troubleAt = performance.now();
      if (this.#complaint) voice.say?.(`The queue at ${this.address} is back.`);
      this.#complaint = undefined;
    });
  }

  /** Undefined when Redis is down or refuses. */
  async attempt<T>(use: (redis: Redis) => Promise<T>): Promise<T | undefined> {
    try {
      return await use(this.redis);
    } catch (error) {
      this.troubleAt = performance.now();
      const why = this.redis.status === 'ready' ? `fails (${messageOf(error)})` : 'does not answer';
      if (this.#complaint !== why) this.#voice.warn(`The queue at ${this.address} ${why}. Waiting for it.`);
      this.#complaint = why;
      return undefined;
    }
  }

  /** The commands as one step, with their replies. */
  transact(build: (commands: ChainableCommander) => ChainableCommander): Promise<unknown[] | undefined> {
    return this.attempt(async (redis) => {
      const replies = (await build(redis.multi()).exec()) ?? [];
      for (const [error] of replies) if (error) throw error;
      return replies.map(([, reply]) => reply);
    });
  }

  /** Has `bell` ring for each message on `channel`. */
  async listen(channel: string, bell: Bell): Promise<Disposable> {
    this.#bells.set(channel, bell);
    await this.#listener.subscribe(channel).catch(() => {});
    return {
      [Symbol.dispose]: () => {
        this.#bells.delete(channel);
        this.#listener.unsubscribe(channel).catch(() => {});
      },
    };
  }

  [Symbol.dispose](): void {
    this.redis.disconnect();
    this.#listener.disconnect();
  }
}
