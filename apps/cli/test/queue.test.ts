import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { LOGIN, rehearse } from '@exgen/testing/artemis';
import { DELIVER, isAlive, makeStudy, start } from '@exgen/testing/cli';
import { read, readAll, scratch, write } from '@exgen/testing/files';
import { needs } from '@exgen/testing/needs';
import { redisServer } from '@exgen/testing/redis';
import { expect, test } from 'vitest';

/** A worker on "another machine": it has its own copy of the study, and notes its calls there. */
function startWorker(study, url, { flags = 'benchmark.yaml', env = {}, files = {} } = {}) {
  const own = Object.entries(readAll(study.folder)).filter(([path]) => !path.startsWith('.exgen'));
  const folder = scratch({ ...Object.fromEntries(own), ...files });
  const worker = start(folder, `worker ${flags}`.trim().split(' '), { EXGEN_QUEUE: url, TMPDIR: scratch(), ...env });
  const lines = (log = 'calls.log') => (existsSync(join(folder, log)) ? read(folder, log).trim().split('\n') : []);
  return { ...worker, folder, lines, touch: (name) => write(folder, { [name]: '' }) };
}

const hears = (process, text) => expect.poll(() => process.seen.stderr).toContain(text);

test('a run whose workers are killed, frozen and stopped has the rows of a local one', async (context) => {
  await needs(context, 'linux');
  const redis = await redisServer(context);
  // On a worker with the file `hang`, a try saves a note and never ends.
  const script = `[ -e hang ] && { echo "$id" > "$state/note"; echo $$ > pid; sleep 600; }
    cat "$state/note" >> notes.log 2> /dev/null
    case $id in c.*) say failed;; *) deliver; echo "$id" >> "$out/statement.md"; say completed;; esac`;
  const study = makeStudy({ one: script, two: script }, { cases: ['a', 'b', 'c'] });
  const hanging = { flags: 'benchmark.yaml --concurrency 1', files: { hang: '' } };
  const [killed, frozen, stopped] = [1, 2, 3].map(() => startWorker(study, redis.url, hanging));
  const run = study.start(`run benchmark.yaml --queue ${redis.url} --lease 5s`);
  for (const worker of [killed, frozen, stopped]) await expect.poll(() => worker.lines('pid')[0]).toMatch(/\d/);
  const savedStates = async () => {
    const jobs = (await redis.send('KEYS', 'exgen:*:lock')).map((key) => key.replace(/:lock$/, ''));
    const data = await Promise.all(jobs.map((key) => redis.send('HGET', key, 'data')));
    return data.filter((each) => JSON.parse(each).state.length > 0).length;
  };
  await expect.poll(savedStates).toBe(3);
  killed.child.kill('SIGKILL');
  frozen.child.kill('SIGSTOP');
  stopped.child.kill('SIGTERM');

  // No new try may start while the adapter of the one before it is alive.
  const earlier = [killed, frozen, stopped].map((worker) => [worker.lines()[0].split(' ')[1], worker.lines('pid')[0]]);
  const sound = startWorker(study, redis.url);
  const overlaps = new Set();
  const watch = setInterval(() => {
    for (const [id, pid] of earlier) if (sound.lines().includes(`generate ${id}`) && isAlive(pid)) overlaps.add(id);
  }, 20);
  const { code, stderr } = await run.ended.finally(() => clearInterval(watch));
  expect([code, [...overlaps], earlier.filter(([, pid]) => isAlive(pid))]).toEqual([0, [], []]);
  expect([stderr.match(/fell silent/g).length, stderr.match(/was stopped/g).length]).toEqual([2, 1]);
  expect(sound.lines('notes.log').sort()).toEqual(earlier.map(([id]) => id).sort());
  expect(study.calls()).toEqual([]);

  // The frozen worker's late result changes nothing.
  frozen.child.kill('SIGCONT');
  await hears(frozen, ': interrupted');
  await study.exgen(`evaluate s --queue ${redis.url}`);
  await study.exgen('run benchmark.yaml --id local');
  await study.exgen('evaluate local');
  const [queued, local] = await Promise.all([study.json('export s'), study.json('export local')]);
  const essence = (rows) => rows.map(({ tries, wall_time_ms, ...row }) => row);
  expect(essence(queued)).toEqual(essence(local));
  expect(queued.map(({ outcome }) => outcome).sort()).toEqual(['failed', 'failed', ...Array(4).fill('success')]);
  expect(queued.map(({ tries }) => tries).sort()).toEqual([1, 1, 1, 2, 2, 2]);
});

test('what a worker finishes while the coordinator and Redis are down is kept, and not paid for again', async (context) => {
  const redis = await redisServer(context);
  const rate = 'echo rate >> calls.log; until [ -e rate ]; do sleep 0.05; done; echo \'{"verdict":"accepted"}\'';
  const study = makeStudy(
    { one: `await go; ${DELIVER}` },
    { evaluators: [{ id: 'rate', command: ['sh', '-c', rate] }] },
  );
  const worker = startWorker(study, redis.url);
  const first = study.start(`run benchmark.yaml --queue ${redis.url} --lease 2m`);
  await expect.poll(() => worker.lines()).toHaveLength(1);
  first.child.kill('SIGKILL');
  await redis.send('SAVE');
  await redis.kill();
  worker.touch('go');
  await hears(worker, 'a.one.1: done');

  const local = await study.exgen('resume s');
  expect([local.code, local.stderr]).toEqual([
    3,
    expect.stringContaining('Workers were given 1 try whose end is not recorded'),
  ]);
  await redis.start();
  expect((await study.exgen(`resume s --queue ${redis.url}`)).code).toBe(0);

  // This time the worker is gone when the coordinator returns, and Redis has the result.
  const second = study.start(`evaluate s --queue ${redis.url} --lease 2m`);
  await expect.poll(() => worker.lines()).toHaveLength(2);
  second.child.kill('SIGKILL');
  worker.child.kill('SIGINT');
  worker.touch('rate');
  expect(await worker.ended).toMatchObject({
    code: 130,
    stdout: expect.stringContaining('made 1 try and 1 evaluation.'),
  });
  await study.exgen(`evaluate s --queue ${redis.url}`);
  expect(await study.outcomes()).toEqual({ 'a.one.1': 'success' });
  expect(worker.lines()).toEqual(['generate a.one.1', 'rate']);
});

test('the coordinator says why it waits, needs no secret or program, and a fit worker gets the job', async (context) => {
  const password = 'p@ss/w0rd-of-redis';
  const redis = await redisServer(context, password);
  const study = makeStudy({
    one: { command: ['own-sh', 'one.sh'], script: `echo $MY_KEY >&2; ${DELIVER}`, env: ['MY_KEY'] },
  });
  const env = {
    MY_KEY: 'sk-0123456789',
    PATH: `${scratch({ 'own-sh': '#!/bin/sh\nexec sh "$@"\n' })}:${process.env.PATH}`,
  };
  const run = start(study.folder, ['study', 'benchmark.yaml'], { EXGEN_QUEUE: redis.url });
  await hears(run, 'exgen is waiting for a worker that can run the system one');
  const unfit = [
    startWorker(study, redis.url, { env, files: { 'one.sh': 'echo other >> calls.log' } }),
    startWorker(study, redis.url, { env: { PATH: env.PATH } }),
  ];
  await hears(run, "refuses the system one: Its one differs from the plan's, in one.sh.");
  await hears(run, 'refuses the system one: one needs the variable MY_KEY');
  expect(await study.outcomes()).toEqual({ 'a.one.1': 'not_started ×0' });

  const fit = startWorker(study, redis.url, { env });
  const { code, stdout, stderr } = await run.ended;
  expect([code, await study.outcomes()]).toEqual([0, { 'a.one.1': 'success' }]);
  expect([...unfit, fit].map((worker) => worker.lines())).toEqual([[], [], ['generate a.one.1']]);
  const all = [stdout, stderr, fit.seen.stderr, ...Object.values(readAll(join(study.folder, '.exgen')))].join();
  expect([all.includes('w0rd'), all.includes(env.MY_KEY), all.includes('[masked MY_KEY]')]).toEqual([
    false,
    false,
    true,
  ]);

  const wrong = await study.exgen(`run benchmark.yaml --id t --queue redis://:not-w0rd@127.0.0.1:${redis.port}`);
  expect([wrong.code, wrong.stderr.includes('w0rd')]).toEqual([3, false]);
  expect(wrong.stderr).toContain('WRONGPASS');
  await redis.kill();
  const down = await study.exgen(`run benchmark.yaml --id t --queue ${redis.url}`);
  expect(down.code).toBe(3);
  expect(down.stderr).toContain(`The queue at redis://127.0.0.1:${redis.port} cannot be used: connect ECONNREFUSED`);
  expect(existsSync(join(study.run, '../t'))).toBe(false);
});

test('of two workers that start at once with different tools, only the first gives verdicts', async (context) => {
  const redis = await redisServer(context);
  const rate = `echo rate >> calls.log; until [ -e go ]; do sleep 0.05; done
    echo "{\\"verdict\\":\\"accepted\\",\\"toolchains\\":{\\"tool\\":\\"$(cat version)\\"}}"`;
  const study = makeStudy(
    { one: DELIVER },
    { cases: ['a', 'b', 'c'], evaluators: [{ id: 'rate', command: ['sh', '-c', rate] }] },
  );
  const [first, second] = ['1', '2'].map((version) =>
    startWorker(study, redis.url, {
      flags: 'benchmark.yaml --concurrency 1',
      files: { version, 'calls.log': 'start\n' },
    }),
  );
  await study.exgen('run benchmark.yaml');
  const evaluation = study.start(`evaluate s --queue ${redis.url} --json`);
  for (const worker of [first, second]) await expect.poll(() => worker.lines()).toHaveLength(2);
  first.touch('go');
  await hears(evaluation, '[2/3]');
  second.touch('go');
  const { code, stdout, stderr } = await evaluation.ended;
  expect([code, JSON.parse(stdout).evaluators[0].verdicts]).toEqual([0, { accepted: 3, rejected: 0, error: 0 }]);
  expect(stderr).toContain('used tool 2, and the run 1.');
  expect([first.lines().length, second.lines().length]).toEqual([4, 2]);
});

test('a system with reconcile is refused before a run is made', async (context) => {
  const redis = await redisServer(context);
  const study = makeStudy({ two: { script: DELIVER, reconcile: true } });
  const { code, stderr } = await study.exgen(`run benchmark.yaml --queue ${redis.url}`);
  expect([code, existsSync(study.run)]).toEqual([2, false]);
  expect(stderr).toContain('two cannot run through a queue: "reconcile"');
});

test.for([
  ['start', 'has started the job'],
  ['delete', 'has deleted the exported exercise'],
])('a worker that is killed when Artemis $1 costs no second job', async ([step], context) => {
  const redis = await redisServer(context);
  const study = await rehearse({ parameters: { cleanup: 'delete' } });
  const killed = startWorker(study, redis.url, { env: LOGIN });
  study.options.onStep = async (...at) => {
    if (at.join() !== `${step},after`) return;
    study.options.onStep = undefined;
    killed.child.kill('SIGKILL');
    await killed.ended;
    startWorker(study, redis.url, { env: LOGIN });
  };
  expect((await study.exgen(`run benchmark.yaml --queue ${redis.url} --lease 3s`)).code).toBe(0);
  expect([killed.child.signalCode, await study.outcomes()]).toEqual(['SIGKILL', { 'a.h.1': 'not_evaluated' }]);
  expect([study.world.jobs.length, study.world.exercises.size]).toEqual([1, 0]);
  expect((await study.exgen('verify s')).code).toBe(0);
});
