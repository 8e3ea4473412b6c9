import { addAbortListener } from 'node:events';
import { parseJson } from '@exgen/files';
import { GRACE_MS } from '@exgen/process';
import { ExgenError, messageOf, type Reporter } from '@exgen/protocol';
import type { Redis } from 'ioredis';
import { z } from 'zod';
import { parseAddress } from './address.ts';

/** How often a notice is repeated, and how long one counts. */
export const [NOTICE_MS, NOTICE_TTL_MS] = [1000, 5000];
/** How long a cancelled command waits for the other side, or for Redis. */
const CANCEL_MS = GRACE_MS + 8000;

/** What BullMQ has no word for. Notices go by pub/sub and are repeated, so one that is lost only costs time. */
const Notice = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('wanted'),
    queue: z.hex(),
    title: z.string(),
    exgen: z.string(),
    requirements: z.unknown(),
  }),
  z.object({
    type: z.literal('offer'),
    queue: z.hex(),
    worker: z.string(),
    slots: z.int(),
    refusal: z.string().optional(),
  }),
  z.object({ type: z.literal('cancel'), job: z.string() }),
]);
export type Notice = z.infer<typeof Notice>;

export interface Connection extends Disposable {
  /** Without the password. */
  address: string;
  bullmq: typeof import('bullmq');
  options: { connection: Redis; prefix: string };
  send(notice: Notice): void;
  listen(listener: (notice: Notice) => void): void;
  /** Changes when Redis restarts or fails over. */
  serverId(): Promise<string | undefined>;
}

/** Throws if Redis cannot be reached now. During a later outage, commands wait. */
export async function connect(url: string, reporter: Pick<Reporter, 'warn' | 'say'>): Promise<Connection> {
  const { shown: address, options } = parseAddress(url);
  const [{ Redis }, bullmq] = await Promise.all([import('ioredis'), import('bullmq')]);
  const retryStrategy = (times: number): number => Math.min(times * 100, 1000);
  const redis = new Redis({
    ...options,
    lazyConnect: true,
    maxRetriesPerRequest: null,
    keepAlive: 15_000,
    retryStrategy,
  });
  const subscriber = redis.duplicate();
  const close = (): void => [redis, subscriber].forEach((each) => void each.disconnect());
  // Channels are shared by all databases.
  const channel = `exgen:notices:${options.db}`;
  let cause: unknown;
  for (const each of [redis, subscriber]) each.setMaxListeners(0).on('error', (error) => (cause ??= error));
  await Promise.all([redis.connect(), subscriber.connect()])
    .then(() => subscriber.subscribe(channel))
    .catch((error) => (cause ??= error));
  if (cause !== undefined) {
    close();
    throw new ExgenError(
      'environment',
      `The queue at ${address} cannot be used: ${messageOf(cause).replace(/\.$/, '')}.\n` +
        'Check that Redis or Valkey runs there, and the password in --queue or EXGEN_QUEUE.',
    );
  }
  const warnOnOutage = (): Redis =>
    redis.once('reconnecting', () => reporter.warn(`The queue at ${address} does not answer. Waiting for it.`));
  warnOnOutage().on('ready', () => {
    reporter.say?.(`The queue at ${address} is back.`);
    warnOnOutage();
  });
  return {
    address,
    bullmq,
    options: { connection: redis, prefix: 'exgen' },
    send(notice) {
      if (redis.status === 'ready') redis.publish(channel, JSON.stringify(notice)).catch(() => {});
    },
    listen(listener) {
      subscriber.on('message', (_, text) => {
        const { data } = Notice.safeParse(parseJson(text));
        if (data) listener(data);
      });
    },
    serverId: async () => /^run_id:(\w+)/m.exec(await redis.info('server'))?.[1],
    [Symbol.dispose]: close,
  };
}

/** Undefined if `work` is still not done `graceMs` after `signal` aborts, as when Redis is down. */
export async function orGiveUp<T>(work: Promise<T>, signal: AbortSignal, graceMs = CANCEL_MS): Promise<T | undefined> {
  const { promise, resolve } = Promise.withResolvers<undefined>();
  using _ = addAbortListener(signal, () => setTimeout(resolve, graceMs).unref());
  return await Promise.race([work, promise]);
}
