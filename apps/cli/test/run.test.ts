import { existsSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { DELIVER, isAlive, makeStudy } from '@exgen/testing/cli';
import { EXERCISE, read, readAll, within, write } from '@exgen/testing/files';
import { expect, test } from 'vitest';

test('every way in which an adapter can end has its outcome, and none is sampled again', async () => {
  const study = makeStudy({
    good: DELIVER,
    gave_up: 'echo draft > "$out/notes"; say failed',
    declined: 'say abstained',
    crash: 'deliver; echo trace >&2; exit 1',
    mute: 'deliver',
    partial: 'deliver; rm -r "$out/tests"; say completed',
    empty: 'say completed',
    link: 'deliver; ln -s /etc/hosts "$out/hosts"; say completed',
    many: 'deliver; cd "$out"; seq 10000 | xargs touch; say completed',
    swapped: 'rmdir "$out"; ln -s "$PWD/exercise" "$out"; say completed',
  });
  expect((await study.exgen('run benchmark.yaml')).code).toBe(0);
  await study.exgen('resume s');
  await study.exgen('evaluate s');
  expect(await study.outcomes()).toEqual({
    'a.good.1': 'success',
    'a.gave_up.1': 'failed reported',
    'a.declined.1': 'abstained',
    'a.crash.1': 'failed crashed',
    'a.mute.1': 'failed invalid-response',
    'a.partial.1': 'incomplete missing tests/',
    'a.empty.1': 'incomplete missing statement.md, starter/, solution/, tests/, exercise.json',
    'a.link.1': 'incomplete refused-files',
    'a.many.1': 'incomplete refused-files',
    'a.swapped.1': 'incomplete refused-files',
  });
  expect(study.calls()).toHaveLength(10);
  expect(read(study.run, 'attempts/a.crash.1/try-1/generate.log')).toBe('trace\n');
  expect(read(study.run, 'attempts/a.gave_up.1/try-1/partial/notes')).toBe('draft\n');
  expect(existsSync(join(study.folder, 'exercise/statement.md'))).toBe(true);
  expect((await study.exgen('show s a.link.1')).stdout).toContain('hosts is a link');
  expect((await study.exgen('verify s')).code).toBe(0);
});

test('an adapter gets the public case, and a small environment', async () => {
  const script = `printf '%s' "$request" > request.json; env > env.txt; ls -A "$out" "$state" > listing; ${DELIVER}`;
  const cases = [{ id: 'HumanEval/0', brief: 'b', tags: ['t'], labels: { x: 'y' }, hidden: 'tests' }];
  const study = makeStudy(
    { s: { script, env: ['WANTED'], parameters: { n: 1 } } },
    { cases, limits: { wall_time: '10m', cost: 2 } },
  );
  await study.exgen('run benchmark.yaml', { WANTED: 'yes', UNWANTED: 'no' });
  expect(JSON.parse(read(study.folder, 'request.json'))).toEqual({
    protocol: 1,
    operation: 'generate',
    attempt_id: 'HumanEval/0.s.1',
    task: 'exercise',
    repetition: 1,
    seed: (await study.json('plan benchmark.yaml')).attempts[0].seed,
    case: { id: 'HumanEval/0', brief: 'b', tags: ['t'] },
    limits: { wall_time_ms: 600_000, cost: 2 },
    parameters: { n: 1 },
    output_dir: join(study.run, 'attempts/HumanEval~2F0.s.1/try-1/output'),
    state_dir: join(study.run, 'attempts/HumanEval~2F0.s.1/state'),
  });
  const env = read(study.folder, 'env.txt');
  expect(env).toMatch(/^WANTED=yes$/m);
  expect(env).not.toContain('UNWANTED');
  const spans = read(study.run, 'logs/spans.jsonl').trim().split('\n').map(JSON.parse);
  expect(spans.map(({ name }) => name)).toEqual(['try', 'run']);
  expect(spans[0].parent_span_id).toBe(spans[1].span_id);
  expect(env).toContain(`TRACEPARENT=00-${spans[0].trace_id}-${spans[0].span_id}-01`);
  expect(JSON.parse(read(study.run, 'logs/exgen.log').trim().split('\n').at(-1))).toMatchObject({
    msg: 'try ended',
    span_id: spans[0].span_id,
  });
});

test('a secret is masked in everything that is saved', async () => {
  const leak = 'echo "$MY_KEY" | tee "$out/$MY_KEY" "$state/s" >&2';
  const study = makeStudy({
    done: {
      script: `deliver; ${leak}; say completed "\\"model\\":\\"$MY_KEY\\",\\"extra\\":\\"$MY_KEY\\""`,
      env: ['MY_KEY'],
    },
    broken: { script: `${leak}; echo "{$MY_KEY"`, env: ['MY_KEY'] },
  });
  const { stdout, stderr } = await study.exgen('run benchmark.yaml', { MY_KEY: 'sk-very-secret' });
  expect(JSON.stringify([stdout, stderr, readAll(study.run)])).not.toContain('sk-very-secret');
  expect(read(study.run, 'attempts/a.done.1/try-1/candidate/[masked MY_KEY]')).toBe('[masked MY_KEY]\n');
  expect((await study.exgen('verify s')).code).toBe(0);
});

test('no run is made while a variable is unset, or a secret stands in the plan', async () => {
  const study = makeStudy({ s: { script: DELIVER, env: ['MY_KEY'], parameters: { key: 'sk-very-secret' } } });
  expect(await study.exgen('run benchmark.yaml')).toMatchObject({ code: 3, stderr: expect.stringContaining('MY_KEY') });
  expect((await study.exgen('run benchmark.yaml', { MY_KEY: 'sk-very-secret' })).code).toBe(2);
  expect(existsSync(study.run)).toBe(false);
});

test('the wall-time limit ends the whole tree', async () => {
  const study = makeStudy(
    {
      s: `trap '' TERM; sleep 600 & echo $! >> pids; echo $$ >> pids; deliver; wait`,
      late: `trap '${DELIVER}; exit' TERM; sleep 600 & wait`,
    },
    { limits: { wall_time: '1s' } },
  );
  await study.exgen('run benchmark.yaml');
  expect(await study.outcomes()).toEqual({ 'a.s.1': 'over_limit wall_time', 'a.late.1': 'over_limit wall_time' });
  expect(study.calls('pids').filter(isAlive)).toEqual([]);
});

test('concurrency is bounded, in all and for one system', async () => {
  const script = `await go; ${DELIVER}`;
  const study = makeStudy({ wide: script, narrow: { script, concurrency: 1 } }, { cases: [...'abcd'], concurrency: 4 });
  const { ended } = study.start('run benchmark.yaml');
  await expect.poll(() => study.calls().length).toBe(4);
  const status = await study.json('status s');
  expect(status).toMatchObject({
    state: 'working',
    running: 4,
    systems: [
      { id: 'wide', running: 3 },
      { id: 'narrow', running: 1 },
    ],
  });
  expect(await study.exgen('resume s')).toMatchObject({ code: 3, stderr: expect.stringContaining('Another exgen') });
  expect((await study.exgen('release create s --out r')).code).toBe(3);
  study.touch('go');
  expect((await ended).stderr).toMatch(/^\[8\/8\] \S+ completed$/m);
  expect(new Set(study.calls()).size).toBe(8);
});

test('an infrastructure error is retried with the same state, and usage adds up', async () => {
  const usage = `'"usage":{"cost":0.25}'`;
  const study = makeStudy({
    flaky: `if [ -e "$state/seen" ]; then deliver; say completed ${usage}; else touch "$state/seen"; say infrastructure_error ${usage}; fi`,
    down: 'say infrastructure_error',
  });
  expect((await study.exgen('run benchmark.yaml')).code).toBe(3);
  expect(await study.outcomes()).toEqual({
    'a.flaky.1': 'not_evaluated ×2',
    'a.down.1': 'infrastructure_error reported ×2',
  });
  expect((await study.json('export s'))[0].usage.cost).toBe(0.5);
});

test.for([
  ['a halt', `say infrastructure_error '"halt":true,"message":"no quota"'`, 0],
  ['an outage', `say infrastructure_error '"message":"no quota"'`, 1],
])('%s pauses one system, and costs it nothing', async ([, answer, retries]) => {
  const study = makeStudy(
    { hit: `if [ -e up ]; then ${DELIVER}; else ${answer}; fi`, other: DELIVER },
    { cases: [...'abcdef'], concurrency: 1, retries },
  );
  for (const command of ['run benchmark.yaml', 'resume s']) {
    expect(await study.exgen(command)).toMatchObject({
      code: 3,
      stderr: expect.stringMatching(/hit is paused.*no quota/),
    });
  }
  expect(study.calls().filter((call) => call.includes('other'))).toHaveLength(6);
  study.touch('up');
  expect((await study.exgen('resume s')).code).toBe(0);
  expect((await study.json('status s')).outcomes.not_evaluated).toBe(12);
});

test('the budget pauses the run, and may be raised', async () => {
  const study = makeStudy(
    { s: `deliver; say completed '"usage":{"cost":0.1}'` },
    { cases: [...'abcde'], concurrency: 1, budget: { cost: 0.3 } },
  );
  expect(await study.exgen('run benchmark.yaml')).toMatchObject({
    code: 3,
    stderr: expect.stringContaining('cost is 0.3 of 0.3'),
  });
  expect(study.calls()).toHaveLength(3);
  study.configure({ budget: { cost: 0.5 } });
  expect((await study.exgen('resume s')).code).toBe(0);
});

test('the run warns once of usage that a limit needs and does not get', async () => {
  const study = makeStudy({ s: DELIVER }, { cases: ['a', 'b'], limits: { total_tokens: 10 } });
  expect((await study.exgen('run benchmark.yaml')).stderr.match(/does not report total_tokens/g)).toHaveLength(1);
});

test.for([
  ['{"version":"2","ready":true}', 3, 'version 2'],
  ['{"version":"1","ready":false,"message":"log in first"}', 3, 'log in first'],
  ['{"version":"1","ready":true}', 0, 'completed'],
])('describe answers %s', async ([answer, code, message]) => {
  const script = `if [ $operation = describe ]; then echo '${answer}'; else ${DELIVER}; fi`;
  const study = makeStudy({ s: { script, version: '1', supports: ['describe'] } });
  expect(await study.exgen('run benchmark.yaml')).toMatchObject({ code, stderr: expect.stringContaining(message) });
  expect(study.calls().filter((call) => call.startsWith('generate'))).toHaveLength(code === 0 ? 1 : 0);
});

test('replay delivers by case or by repetition', async () => {
  const study = makeStudy(
    { r: { adapter: 'replay', parameters: { from: './saved' } } },
    { cases: ['same', 'x/each', 'linked', 'absent'], repetitions: 2 },
  );
  write(study.folder, {
    ...within('saved/same', EXERCISE),
    ...within('saved/x~2Feach/2', EXERCISE),
    ...within('saved/linked', EXERCISE),
  });
  symlinkSync('/etc/hosts', join(study.folder, 'saved/linked/hosts'));
  await study.exgen('run benchmark.yaml');
  expect(await study.outcomes()).toMatchObject({
    'same.r.1': 'not_evaluated',
    'same.r.2': 'not_evaluated',
    'x/each.r.1': 'failed reported',
    'x/each.r.2': 'not_evaluated',
    'linked.r.1': 'incomplete refused-files',
    'absent.r.1': 'failed reported',
  });
});

test('a case that always errs does not pause its system; several do, until --no-pause', async () => {
  const script = (pattern) => `case $id in ${pattern}.*) say infrastructure_error;; *) ${DELIVER};; esac`;
  const study = makeStudy({ one: script('a'), two: script('[ab]') }, { cases: [...'abc'], repetitions: 3 });
  const { code, stderr } = await study.exgen('run benchmark.yaml');
  expect([code, stderr.match(/\w+ is paused after/g)]).toEqual([3, ['two is paused after']]);
  expect((await study.exgen('resume s --no-pause')).code).toBe(0);
  expect((await study.json('status s')).outcomes).toMatchObject({ infrastructure_error: 9, not_evaluated: 9 });
});

test('what can be read of an invalid response still counts: its cost, and a halt', async () => {
  const study = makeStudy(
    {
      spends: `say completed '"usage":{"cost":5,"input_tokens":0.5}'`,
      halts: `say infrastructure_error '"halt":true,"message":{},"usage":{"model_calls":9}'`,
    },
    { cases: ['a', 'b'], concurrency: 1, limits: { model_calls: 3 } },
  );
  expect((await study.exgen('run benchmark.yaml')).code).toBe(3);
  const { systems } = await study.json('report s');
  expect(systems).toMatchObject([
    { usage: { cost: 10 }, outcomes: { failed: 2 } },
    { outcomes: { over_limit: 1, not_started: 1 } },
  ]);
});

test('an adapter that is edited during the run pauses its system', async () => {
  const study = makeStudy(
    { s: { script: `echo edited > prompt.txt; ${DELIVER}`, files: ['prompt.txt'] } },
    { cases: ['a', 'b'], concurrency: 1 },
  );
  write(study.folder, { 'prompt.txt': 'planned' });
  expect(await study.exgen('run benchmark.yaml')).toMatchObject({
    code: 3,
    stderr: expect.stringContaining('prompt.txt changed'),
  });
  expect(study.calls()).toHaveLength(1);
});
