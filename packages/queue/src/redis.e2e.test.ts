import { redisServer } from '@exgen/testing/redis';
import { expect, onTestFinished, test } from 'vitest';
import { connect } from './connection.ts';
import { ProgramQueue } from './coordinator/program-queue.ts';
import { serveQueues } from './worker/serve.ts';

const reporter = { begin() {}, item() {}, running() {}, warn() {}, end() {} };

function stoppable() {
  const [drain, cancel] = [new AbortController(), new AbortController()];
  return { drain, cancel, controls: { reporter, stop: { drain: drain.signal, cancel: cancel.signal } } };
}

/** Returns the ids of the jobs that the worker has started. */
function startWorker(url, perform, concurrency = 1) {
  const [started, { drain, cancel, controls }] = [[], stoppable()];
  const accept = async () => async (job, _, signal) => {
    started.push(job.id);
    return perform(job, signal);
  };
  const serving = serveQueues({ ...controls, url, name: 'w', concurrency, accept });
  onTestFinished(() => Promise.all([drain.abort(), cancel.abort(), serving]));
  return started;
}

async function openProgramQueue(url, { id = 'one', leaseMs = 60_000, controls = stoppable().controls } = {}) {
  const connection = await connect(url, reporter);
  const queue = new ProgramQueue(connection, { kind: 'system', id }, leaseMs, controls);
  onTestFinished(() => queue[Symbol.asyncDispose]().then(connection[Symbol.dispose]));
  return queue;
}

const untilAborted = (signal) => new Promise((done) => signal.addEventListener('abort', () => done('aborted')));

test('a second coordinator takes the result of a job by its id, and the job runs once', async (context) => {
  const { url, send } = await redisServer(context);
  const started = startWorker(url, (job) => job.data.letter.repeat(700_000));
  const [first, second] = [await openProgramQueue(url), await openProgramQueue(url)];
  await first.run('a', { letter: 'x' });
  expect((await second.run('a')).result === 'x'.repeat(700_000)).toBe(true);
  await second.remove('a');
  expect([started, await second.has('a'), await send('KEYS', 'exgen:*:a')]).toEqual([['a'], false, []]);
});

test('a job that a snapshot of Redis brings back as waiting is not run a second time', async (context) => {
  const redis = await redisServer(context);
  const queue = await openProgramQueue(redis.url);
  const ended = queue.run('a', {});
  await expect.poll(() => queue.has('a')).toBe(true);
  await redis.send('SAVE');
  const started = startWorker(redis.url, () => 'done');
  expect(await ended).toEqual({ result: 'done' });

  await redis.kill();
  await redis.start();
  expect(await queue.run('a')).toMatchObject({ fault: 'interrupted', detail: expect.stringContaining('restarted') });
  expect([await queue.run('b', {}), started]).toEqual([{ result: 'done' }, ['a', 'b']]);
});

test('a worker that cannot reach Redis ends its job by itself, and a job that Redis lost is interrupted', async (context) => {
  const redis = await redisServer(context);
  const cutOff = Promise.withResolvers();
  const started = startWorker(redis.url, (_, signal) => untilAborted(signal).then(cutOff.resolve));
  const ended = (await openProgramQueue(redis.url, { leaseMs: 2000 })).run('a', {});
  await expect.poll(() => started).toEqual(['a']);
  await redis.kill();
  await cutOff.promise;
  await redis.start();
  expect([await ended, started]).toEqual([{ fault: 'interrupted', detail: 'Redis does not have its job.' }, ['a']]);
});

test("a worker's concurrency is shared by all queues, and a coordinator adds no more than there is room for", async (context) => {
  const { url } = await redisServer(context);
  const gate = Promise.withResolvers();
  const started = startWorker(url, () => gate.promise, 2);
  const queues = [await openProgramQueue(url), await openProgramQueue(url, { id: 'two' })];
  const ends = queues.flatMap((queue, at) => [...'abc'].map((id) => queue.whenFree(() => queue.run(id + at, {}))));
  await expect.poll(() => [started.length, ...queues.map(({ running }) => running)]).toEqual([2, 2, 2]);
  gate.resolve('done');
  expect(await Promise.all(ends)).toEqual(Array(6).fill({ result: 'done' }));
});

test('a cancel ends the job that runs, and withdraws the one that waits', async (context) => {
  const { url } = await redisServer(context);
  const started = startWorker(url, (_, signal) => untilAborted(signal));
  const { cancel, controls } = stoppable();
  const queue = await openProgramQueue(url, { controls });
  const running = queue.run('a', {});
  await expect.poll(() => started).toEqual(['a']);
  cancel.abort();
  const other = await openProgramQueue(url, { id: 'two', controls });
  expect(await other.run('b', {})).toMatchObject({ fault: 'cancelled' });
  expect([await running, started]).toEqual([{ result: 'aborted' }, ['a']]);
});
