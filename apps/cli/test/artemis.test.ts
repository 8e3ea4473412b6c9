import { join } from 'node:path';
import { loadStandIn } from '@exgen/adapter-artemis';
import { rehearse } from '@exgen/testing/artemis';
import { exgen, start } from '@exgen/testing/cli';
import { read, readAll, scratch } from '@exgen/testing/files';
import { expect, test } from 'vitest';

const { ENDINGS } = await loadStandIn();

const DONE = 'not_evaluated';

test('a study delivers the saved exercise, keeps it, saves no secret, and is illustrative', async () => {
  const study = await rehearse({
    cases: [{ id: 'a', title: 'Crème (brûlée): 2/3', brief: 'Ten chars.' }],
    parameters: { effort_profile: 'draft', max_job_duration: '20m' },
  });
  expect((await study.exgen('run benchmark.yaml')).code).toBe(0);
  await study.exgen('evaluate s');
  const [[exercise], [job]] = [[...study.world.exercises.values()], study.world.jobs];
  const { usage, effortProfile } = job.status;
  expect(await study.json('export s')).toMatchObject([
    {
      outcome: 'success',
      model: 'exgen-stand-in/no-model',
      usage: { input_tokens: usage.inputTokens, cached_input_tokens: null, cost: null },
    },
  ]);
  expect([study.world.jobs.length, effortProfile]).toEqual([1, 'draft']);

  const candidate = readAll(join(study.run, 'attempts/a.h.1/try-1/candidate'));
  expect(exercise.problemStatement).toContain('(<testid>');
  expect(candidate['statement.md']).toContain('[task][Write the method](testLowestRisk,testHighestRisk,');
  expect(JSON.parse(candidate['exercise.json'])).toMatchObject({ title: 'Frost warnings', mount: 'assignment' });
  expect(Object.keys(candidate).filter((path) => /\.java$|\.git/.test(path))).toEqual([
    'solution/src/org/example/Frost.java',
    'starter/src/org/example/Frost.java',
    'tests/test/org/example/FrostTest.java',
  ]);
  expect(JSON.parse(read(study.run, 'attempts/a.h.1/state/try-1.status.json'))).toMatchObject(job.status);
  expect(study.journal('a')).toMatchObject([{ exercise_id: exercise.id, job_id: job.id, fate: 'kept' }]);
  const saved = Object.values(readAll(study.run)).join('');
  expect(['rehearsal', ...study.world.tokens].filter((secret) => saved.includes(secret))).toEqual([]);

  await study.exgen('release create s --out release');
  expect((await study.exgen('release verify release')).code).toBe(0);
  expect(JSON.parse(read(study.folder, 'release/release.json')).kind).toBe('illustrative');
});

test('every ending has its outcome and its usage, and only what may hold a result outlives "delete"', async () => {
  const expected = {
    [DONE]: 'SUCCESS NEEDS_REVIEW',
    abstained: 'NO_ADMISSIBLE_CONCEPT NO_CONCEPT',
    infrastructure_error:
      'PARTIAL NOT_SAVED RESTART CONVERGED CANCELLED ENVIRONMENT_UNAVAILABLE RUN_FAILED NOT_STARTED',
    failed: `UNCHANGED CONCEPT_ADMITTED_WITH_FINDINGS MECHANICAL_REPAIR_EXHAUSTED POST_REPAIR_CORRECTION_EXHAUSTED
      REPAIR_BUDGET_EXHAUSTED ATTEMPT_CAP_REACHED REPAIR_DID_NOT_IMPROVE NO_SCHEDULABLE_SURFACE REVIEW_UNAVAILABLE
      UNCHANGED_CANDIDATE_RESUBMITTED DEADLINE_EXCEEDED TOKEN_BUDGET_EXHAUSTED AGENT_ERROR`,
  };
  const study = await rehearse({
    cases: Object.keys(ENDINGS).map((id) => ({ id, brief: id })),
    parameters: { cleanup: 'delete' },
    server: { endingOf: (brief) => brief },
    retries: 0,
    concurrency: 8,
  });
  await study.exgen('run benchmark.yaml');
  // So many infrastructure errors may have paused it.
  await study.exgen('resume s --no-pause');
  const rows = await study.json('export s');
  expect(Object.fromEntries(rows.map((row) => [row.case, row.outcome]))).toEqual(
    Object.fromEntries(
      Object.entries(expected).flatMap(([outcome, ids]) => ids.split(/\s+/).map((id) => [id, outcome])),
    ),
  );
  expect(rows.filter((row) => row.usage.model_calls === null).map((row) => row.case)).toEqual(['RESTART']);
  expect([...study.world.exercises.keys()].sort()).toEqual(
    ['PARTIAL', 'RESTART'].flatMap((id) => study.journal(id).map(({ exercise_id }) => exercise_id)).sort(),
  );
  expect(read(study.run, 'attempts/AGENT_ERROR.h.1/state/try-1.unsaved.json')).toContain('# Frost warnings');
});

const STEPS = {
  whole: 'list setup start status version test-cases export delete',
  staged: 'list setup statement active-job exercise test-cases export delete',
};

test.each(['whole', 'staged'])('%s: errors, lost answers and expired logins cost no second job', async (mode) => {
  const study = await rehearse({
    cases: [...'abc'],
    parameters: { mode, cleanup: 'delete' },
    server: { variant: mode === 'staged' ? 'branch' : undefined },
  });
  const faults = ['expired', 'dropped', '502', 'lost'].flatMap((kind) =>
    STEPS[mode].split(' ').map((s) => `${s}=${kind}`),
  );
  const own = { whole: ['status=garbled', 'export=garbled'], staged: ['code=busy', 'code=lost', 'draft=limited'] };
  // The run's first `list` is that of `describe`, which is not patient.
  study.options.onStep = (step, moment) => {
    if (step !== 'setup' || moment !== 'before') return;
    study.fail(...(mode === 'whole' ? ['start=busy', 'start=full'] : []), ...faults, ...own[mode], 'login=503');
    study.options.onStep = undefined;
  };
  const { code, stderr } = await study.exgen('run benchmark.yaml');
  expect(code, stderr).toBe(0);
  expect(Object.values(await study.outcomes())).toEqual([DONE, DONE, DONE]);
  expect(study.options.faults.filter(({ times }) => times > 0)).toEqual([]);
  expect([study.world.jobs.length, study.world.exercises.size]).toEqual([mode === 'whole' ? 3 : 9, 0]);
});

test('a quota pauses the run without using up a retry, and the blank exercise is used later', async () => {
  const study = await rehearse({ cases: [...'ab'], retries: 0, fail: ['start=quota:99'] });
  const paused = await study.exgen('run benchmark.yaml');
  expect(paused.stdout + paused.stderr).toContain('quota of the last 24 hours');
  expect([paused.code === 0, study.options.faults[0].times]).toEqual([false, 98]);
  study.fail();
  await study.exgen('resume s');
  expect(await study.outcomes()).toEqual({ 'a.h.1': `${DONE} ×2`, 'b.h.1': DONE });
  expect([study.world.jobs.length, study.world.exercises.size]).toEqual([2, 2]);
});

test('an outage that outlasts all patience leaves the try open, and resume collects its job even once that has expired', async () => {
  const study = await rehearse({ parameters: { patience: '100ms', cleanup: 'delete' }, fail: ['export=503:999'] });
  const paused = await study.exgen('run benchmark.yaml');
  expect(paused.stdout + paused.stderr).toContain('has not settled 1 attempt');
  expect(study.world.exercises.size).toBe(1);
  study.fail();
  study.world.jobs[0].status = undefined;
  await study.exgen('resume s');
  expect(await study.json('export s')).toMatchObject([{ outcome: DONE, tries: 1, wall_time_ms: null }]);
  expect([study.world.jobs.length, study.world.exercises.size]).toEqual([1, 0]);
});

test('what was changed after the job is not delivered, and no exercise but our own is deleted', async () => {
  const study = await rehearse({ cases: [...'abc'], retries: 0, parameters: { cleanup: 'delete' } });
  const meddle = [
    (exercise) => study.world.commit(exercise, 'tests', new Map()),
    ({ id }) => study.world.exercises.delete(id),
    (exercise) => Object.assign(exercise, { shortName: 'theirs' }),
  ];
  study.options.onStep = (step, moment) =>
    step === 'version' && moment === 'after' && meddle.shift()([...study.world.exercises.values()].at(-1));
  const { stderr } = await study.exgen('run benchmark.yaml');
  expect(stderr).toMatch(/The tests repository is at \w{40}, but the job saved \w{40}/);
  expect(stderr).toContain('Someone deleted the exercise');
  expect((await study.json('export s')).filter(({ usage }) => usage.model_calls === null)).toEqual([]);
  expect(Object.values(await study.outcomes()).sort()).toEqual([
    ...Array(2).fill('infrastructure_error reported'),
    DONE,
  ]);
  expect([...study.world.exercises.values()].map(({ shortName }) => shortName.slice(0, 5))).toEqual(['exgen', 'their']);
});

test('half an exercise gets no job, and a deletion that fails costs no result', async () => {
  const study = await rehearse({ parameters: { cleanup: 'delete' }, fail: ['setup=lost', 'delete=403:2'] });
  study.options.onStep = (step) => step === 'setup' && delete study.world.exercises.get(101)?.repositories.tests;
  await study.exgen('run benchmark.yaml');
  expect((await study.exgen('show s a.h.1')).stdout).toMatch(/setup of the exercise broke off.*could not be deleted/s);
  expect(await study.outcomes()).toEqual({ 'a.h.1': `${DONE} ×2` });
  expect(study.journal('a').map(({ job_id, fate }) => [job_id, fate])).toEqual([
    [undefined, 'kept'],
    [study.world.jobs[0].id, 'kept'],
  ]);
});

test('a timeout cancels the job and keeps its usage, and so does a cancel, which earns a new try', async () => {
  const settings = { parameters: { cleanup: 'delete' }, server: { jobMs: 600_000 } };
  const [late, cancelled] = [await rehearse({ ...settings, limits: { wall_time: '3s' } }), await rehearse(settings)];
  const [timedOut, running] = [late.exgen('run benchmark.yaml'), cancelled.start('run benchmark.yaml')];
  await expect.poll(() => cancelled.world.jobs.length).toBe(1);
  running.child.kill('SIGTERM');
  await Promise.all([timedOut, running.ended]);
  for (const { world } of [late, cancelled]) {
    expect(world.jobs.map(({ running, status }) => [running, status.events.at(-1).type])).toEqual([
      [false, 'CANCELLED'],
    ]);
    expect(world.exercises.size).toBe(0);
  }
  const { modelCalls } = late.world.jobs[0].status.usage;
  expect(await late.json('export s')).toMatchObject([{ outcome: 'over_limit', usage: { model_calls: modelCalls } }]);
  cancelled.options.jobMs = 0;
  await cancelled.exgen('resume s');
  expect(await cancelled.outcomes()).toEqual({ 'a.h.1': `${DONE} ×2` });
});

test('mistakes in the configuration stop the run before anything is made', async () => {
  const study = await rehearse();
  const mistakes = [
    [{}, 'Check ARTEMIS_USERNAME and ARTEMIS_PASSWORD', { ARTEMIS_PASSWORD: 'mistyped-1' }],
    [{}, 'needs the variable ARTEMIS_USERNAME', { ARTEMIS_USERNAME: undefined }],
    [{ course_id: 2 }, 'Artemis has no course 2'],
    [{ effort_profile: 'standart' }, 'Did you mean "standard"'],
    [{ mode: 'staged', effort_profile: 'draft' }, 'The staged flow has no effort_profile'],
    [{}, 'Try "mode: staged"', {}, 'released'],
  ];
  for (const [index, [parameters, message, env, variant]] of mistakes.entries()) {
    study.set(parameters);
    study.options.variant = variant;
    expect((await study.exgen(`run benchmark.yaml --id m${index}`, env)).stderr).toContain(message);
  }
  expect(study.world.exercises.size).toBe(0);
  study.set({ base_url: 'http://artemis.invalid' });
  expect((await study.exgen('validate benchmark.yaml')).stderr).toContain('travel to artemis.invalid unencrypted');
});

test('a build tool that the server refuses halts the run at its first attempt', async () => {
  const study = await rehearse({ cases: [...'abc'], server: { variant: 'stack' }, parameters: { cleanup: 'delete' } });
  const { stdout, stderr } = await study.exgen('run benchmark.yaml');
  expect(stdout + stderr).toContain('Check project_type');
  expect(Object.values(await study.outcomes()).filter((outcome) => outcome === 'not_started ×0')).toHaveLength(2);
  expect(study.world.exercises.size).toBe(0);
});

test('staged, on an older release: a long brief is never cut, and a job without a commit fails', async () => {
  const study = await rehearse({
    cases: [
      { id: 'long', brief: 'x'.repeat(1001) },
      { id: 'idle', brief: 'AGENT_ERROR' },
      { id: 'good', brief: 'SUCCESS' },
    ],
    parameters: { mode: 'staged' },
    server: { variant: 'released', endingOf: (brief) => brief },
  });
  expect((await study.exgen('run benchmark.yaml')).stderr).toContain('has 1001 characters');
  study.set({ unfit_cases: 'abstain' });
  await study.exgen('resume s');
  expect(await study.outcomes()).toEqual({
    'long.h.1': 'abstained ×2',
    'idle.h.1': 'failed reported',
    'good.h.1': DONE,
  });
  expect(study.world.jobs.map(({ kind }) => kind).sort()).toEqual(['solution', 'solution', 'template', 'tests']);
  expect((await study.json('report s')).illustrative).toBe(true);
});

test('the command serves Artemis and a model, and explains a fault that it cannot read', async () => {
  const { child, seen, ended } = start(
    scratch(),
    'artemis stand-in --port 0 --job-ms 0 --ending SUCCESS --json'.split(' '),
  );
  await expect.poll(() => seen.stderr).toContain('Ctrl-C');
  const { url } = JSON.parse(seen.stdout);
  const study = await rehearse();
  study.configure({
    systems: [
      { id: 'h', adapter: 'artemis', parameters: { base_url: url, course_id: 1, poll_interval: '10ms' } },
      { id: 'm', adapter: 'llm', parameters: { base_url: `${url}/v1`, model: 'any' } },
    ],
  });
  await study.exgen('run benchmark.yaml');
  expect(await study.outcomes()).toEqual({ 'a.h.1': DONE, 'a.m.1': DONE });
  child.kill('SIGINT');
  expect((await ended).code).toBe(0);
  expect((await exgen(study.folder, 'artemis stand-in --fail strat=lost')).stderr).toContain('Did you mean "start"');
});
