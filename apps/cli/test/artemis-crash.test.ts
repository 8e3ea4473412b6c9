import { rehearse } from '@exgen/testing/artemis';
import { expect, test } from 'vitest';

/** Each is a step, and whether the runner dies `before` Artemis takes it or `after`, with the answer still unsent. */
const KILLS = {
  whole: `login:after setup:before setup:after status:after start:before start:after version:after test-cases:after
    export:after delete:before delete:after`,
  staged: `setup:after draft:after statement:after export:after code:before code:after active-job:after code:after:2
    code:after:3 exercise:after test-cases:after delete:before delete:after`,
};

test.each([
  ['whole', 'delete', KILLS.whole],
  ['staged', 'delete', KILLS.staged],
  ['whole', 'keep', 'setup:after start:before start:after export:after'],
])('%s, %s: a runner killed at each step repeats no job and loses no exercise', async (mode, cleanup, points) => {
  const kills = points.split(/\s+/).map((point) => point.split(':'));
  const cases = kills.map((_, index) => `c${index}`);
  const study = await rehearse({ cases, parameters: { mode, cleanup } });
  const { world, options } = study;
  const isFinished = (id) => study.journal(id).at(-1)?.result?.response.status === 'completed';
  for (const [index, [step, moment, nth = 1]] of kills.entries()) {
    // The kill meets an attempt that none has met before, once the last victim is through.
    const untouched = cases.filter((id) => study.journal(id).length === 0);
    const victims = cases.filter((id) => !untouched.includes(id));
    const isDue = () => step === 'login' || (victims.every(isFinished) && untouched.some((id) => study.journal(id)[0]));
    const { child, ended } = study.start(index === 0 ? 'run benchmark.yaml' : 'resume s');
    let left = Number(nth);
    options.onStep = async (...at) => {
      if (at.join() !== `${step},${moment}` || !isDue() || --left > 0) return;
      options.onStep = undefined;
      if (moment === 'before') study.fail(`${step}=dropped`);
      child.kill('SIGKILL');
      await child.exited;
    };
    await ended;
    expect([step, moment, child.signalCode]).toEqual([step, moment, 'SIGKILL']);
  }
  expect((await study.exgen('resume s')).code).toBe(0);
  expect((await study.json('export s')).map(({ outcome }) => outcome)).toEqual(cases.map(() => 'not_evaluated'));

  const jobs = Map.groupBy(world.jobs, ({ exerciseId }) => exerciseId);
  const delivered = cases.map((id) => study.journal(id).at(-1).exercise_id);
  const kinds = mode === 'whole' ? ['whole'] : ['solution', 'template', 'tests'];
  expect(delivered.map((id) => jobs.get(id).map(({ kind }) => kind))).toEqual(cases.map(() => kinds));
  expect(jobs.size).toBe(cases.length);
  expect([...world.exercises.keys()].sort()).toEqual(cleanup === 'keep' ? delivered.sort() : []);
  expect((await study.exgen('verify s')).code).toBe(0);
});

async function killedDuringJob(settings) {
  const study = await rehearse({ server: { jobMs: 600_000 }, parameters: { cleanup: 'delete' }, ...settings });
  const { child, ended } = study.start('run benchmark.yaml');
  await expect.poll(() => study.journal('a')[0]?.job_id).toBeDefined();
  child.kill('SIGKILL');
  await ended;
  return study;
}

test('a crash buys a job no extra time', async () => {
  const study = await killedDuringJob({ limits: { wall_time: '4s' } });
  await study.exgen('resume s');
  expect(await study.outcomes()).toEqual({ 'a.h.1': 'failed reported' });
  expect(study.world.jobs.map(({ status }) => status.events.at(-1).type)).toEqual(['CANCELLED']);
});

test('a job whose status has expired is an infrastructure error, and its exercise is kept', async () => {
  const study = await killedDuringJob({ retries: 0 });
  Object.assign(study.world.jobs[0], { running: false, status: undefined });
  await study.exgen('resume s');
  expect(await study.outcomes()).toEqual({ 'a.h.1': 'infrastructure_error reported' });
  expect([study.world.jobs.length, study.world.exercises.size]).toEqual([1, 1]);
});
