import { redisServer } from '@test/redis';
import * as fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { parseAddress } from './address.ts';
import { Coordinator } from './coordinator.ts';
import { serveQueue } from './worker.ts';

const NEED = { title: 'the job', terms: 'any' };
const NEVER = new AbortController().signal;
const reporter = { begin() {}, item() {}, running() {}, warn() {}, end() {} };

/** A worker with room for one job. It gives the jobs that it has started. */
function startWorker(url, perform) {
  const [started, stopper] = [[], new AbortController()];
  const accept = async () => async (job, duty) => {
    started.push(job);
    return perform(job, duty);
  };
  const stop = { drain: stopper.signal, cancel: stopper.signal };
  const serving = serveQueue({ url, name: 'w', concurrency: 1, stop, voice: reporter, accept });
  onTestFinished(() => Promise.all([stopper.abort(), serving]));
  return started;
}

test('a claim that Redis brings back, and a job that is sent again, start nothing a second time', async (context) => {
  const redis = await redisServer(context);
  const gate = Promise.withResolvers();
  const started = startWorker(redis.url, (job) => gate.promise.then(() => `did ${job}`));
  await using queue = await Coordinator.open(redis.url, reporter);
  const first = await queue.reserve(NEED, NEVER);
  await redis.send('SAVE');
  const ended = queue.run(first, 'one', NEVER);
  await expect.poll(() => started).toEqual(['one']);

  await redis.kill();
  await redis.start();
  const next = queue.reserve(NEED, NEVER);
  await expect.poll(() => redis.send('SMEMBERS', 'exgen:needs')).toHaveLength(1);
  const answers = `exgen:need:${(await redis.send('SMEMBERS', 'exgen:needs'))[0]}:answers`;
  await redis.send('RPUSH', answers, JSON.stringify({ worker: 'w', ticket: first.ticket }), 'not JSON');
  await expect.poll(() => redis.send('LLEN', answers)).toBe(0);
  gate.resolve();
  expect(await ended).toEqual({ kind: 'done', result: 'did one' });
  expect(await queue.run(first, 'one again', NEVER)).toEqual({ kind: 'done', result: 'did one' });
  queue.release(first);

  const second = await next;
  expect(await queue.run(second, 'two', NEVER)).toEqual({ kind: 'done', result: 'did two' });
  queue.release(second);
  expect(started).toEqual(['one', 'two']);
});

test('a worker that cannot reach Redis ends its job by itself, and says so afterwards', async (context) => {
  const redis = await redisServer(context);
  const cutOff = Promise.withResolvers();
  const started = startWorker(redis.url, (_, duty) => {
    duty.signal.addEventListener('abort', () => cutOff.resolve(duty.interruption()));
    return cutOff.promise;
  });
  await using queue = await Coordinator.open(redis.url, reporter, 2000);
  const grant = await queue.reserve(NEED, NEVER);
  const ended = queue.run(grant, 'one', NEVER);
  await expect.poll(() => started).toEqual(['one']);
  await redis.kill();
  await cutOff.promise;
  await redis.start();
  expect(await ended).toEqual({ kind: 'done', result: 'was cut off from the queue for 2s.' });
  queue.release(grant);
});

test('a result that lost a piece is sent again, two runs share a worker, and Redis is left empty', async (context) => {
  const redis = await redisServer(context);
  startWorker(redis.url, (job) => job.repeat(700_000));
  const runs = ['a', 'b'].map(async (letter) => {
    await using queue = await Coordinator.open(redis.url, reporter);
    const grant = await queue.reserve(NEED, NEVER);
    await queue.run(grant, letter, NEVER);
    const line = `exgen:line:${grant.ticket}`;
    const pieces = (await redis.send('HKEYS', line)).filter((field) => field.startsWith('delivery '));
    await redis.send('HDEL', line, pieces[0]);
    const { result } = await queue.run(grant, letter, NEVER);
    queue.release(grant);
    return [pieces.length, result === letter.repeat(700_000)];
  });
  expect(await Promise.all(runs)).toEqual([
    [2, true],
    [2, true],
  ]);
  await expect.poll(() => redis.send('KEYS', '*')).toEqual([]);
});

test('an address is shown without its password, and a bad one is not repeated', () => {
  expect(parseAddress('rediss://me:p%40ss@[::1]:7000/2')).toEqual({
    shown: 'rediss://[::1]:7000/2',
    options: { host: '::1', port: 7000, db: 2, username: 'me', password: 'p@ss', tls: {} },
  });
  for (const url of [
    'redis://me:123/w0rd@host',
    'redis://:w0rd#1@host',
    'redis://:w0rd%@host',
    'http://:w0rd@host',
    'w0rd:6379',
  ])
    expect(() => parseAddress(url)).toThrow(/^The queue's URL must read (?!.*w0rd)/);
});

test('any user and password come through an address once they are percent-encoded', async () => {
  const aWord = fc.oneof(fc.string({ unit: 'binary' }), fc.string());
  await fc.assert(
    fc.property(aWord, aWord, fc.integer({ min: 1, max: 65535 }), fc.nat(99), (username, password, port, db) => {
      const login = [username, password].map(encodeURIComponent).join(':');
      expect(parseAddress(`redis://${login}@host:${port}/${db}`)).toEqual({
        shown: `redis://host:${port}/${db}`,
        options: { host: 'host', port, db, username, password },
      });
    }),
    { seed: 1 },
  );
});

test('a password that is not encoded is refused or read, and never shown', async () => {
  const aWord = fc.string({ unit: fc.constantFrom(...'/?#@:%[]\\ 1é', 'w0rd') });
  await fc.assert(
    fc.property(fc.constantFrom('', 'me'), aWord, (username, password) => {
      let shown: string;
      try {
        ({ shown } = parseAddress(`redis://${username}:${password}@host`));
      } catch (error) {
        shown = error.message.replace(/^The queue's URL must read (?!.*w0rd).*/, 'redis://host');
      }
      expect(shown).toBe('redis://host');
    }),
    { seed: 1, numRuns: 500 },
  );
});
