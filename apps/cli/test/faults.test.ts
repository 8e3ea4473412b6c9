import { chmodSync, cpSync, existsSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { signalProcess } from '@exgen/process';
import { DELIVER, exgen, isAlive, makeStudy, start } from '@exgen/testing/cli';
import { ROOT, read, scratch, write } from '@exgen/testing/files';
import { needs } from '@exgen/testing/needs';
import { expect, test } from 'vitest';

const EXGEN = `"${process.execPath}" --no-env-file "${join(ROOT, 'apps/cli/src/main.ts')}"`;

/** A run whose first try has finished, and whose second waits for the file `go`. */
async function waitingRun() {
  const script = `if [ $(wc -l < calls.log) -eq 2 ]; then echo $$ > pid; await go; fi; deliver || exit 1; say completed`;
  const study = makeStudy({ s: script }, { cases: [...'ab'], concurrency: 1 });
  const running = study.start('run benchmark.yaml');
  await expect.poll(() => study.calls('pid')[0]).toBeTruthy();
  const tally = async () => Object.values(await study.outcomes()).sort();
  const children = () =>
    `${Bun.spawnSync(['pgrep', '-P', `${running.child.pid}`]).stdout}`.trim().split('\n').map(Number);
  return { study, ...running, tally, children, adapter: Number(study.calls('pid')[0]) };
}

/** Runs a script in the study's folder without root's privileges, and with 24 MiB for `.exgen`. */
function onSmallDisk({ folder }, script, env = {}) {
  const disk = ['--size', `${24 * 2 ** 20}`, '--tmpfs', join(folder, '.exgen')];
  const command = ['bwrap', '--dev-bind', '/', '/', '--cap-drop', 'ALL', ...disk, 'sh', '-c', script];
  return Bun.spawn(command, { cwd: folder, env: { ...process.env, ...env }, stdio: ['ignore', 'ignore', 'ignore'] })
    .exited;
}

test.for([
  ['with no room for a record', 'true', '3', /error: .*(full|no space)/i],
  ['with room for a record', 'truncate -s -500K .exgen/ballast', '3', /less than 16 MiB free/],
  ['and is then cleared', 'sleep 1; rm .exgen/ballast', '0', /3 of 3 done/],
])('a disk that fills up during a try, %s, lowers no score', async ([, then, code, message], context) => {
  await needs(context, 'sandbox');
  const fill = `cat /dev/zero > .exgen/ballast; deliver; ${then}`;
  const generate = `if [ $(wc -l < calls.log) -eq 2 ]; then ${fill}; else deliver; fi`;
  // Its recover vouches for whatever the output folder holds, so the try must not get one once it has answered.
  const system = {
    script: `if [ $operation = generate ]; then ${generate}; fi; say completed`,
    supports: then === 'true' ? [] : ['recover'],
  };
  const study = makeStudy({ s: system }, { cases: [...'abc'], concurrency: 1 });
  await onSmallDisk(
    study,
    `${EXGEN} run benchmark.yaml 2> said; echo $? > code; rm .exgen/ballast
    ${EXGEN} resume s && ${EXGEN} evaluate s && ${EXGEN} report s --json > report`,
  );
  expect([study.calls('code'), read(study.folder, 'said')]).toEqual([[code], expect.stringMatching(message)]);
  expect([JSON.parse(read(study.folder, 'report')).systems[0].successes, study.calls().length]).toEqual([3, 4]);
});

test('a state folder that its adapter has locked is masked all the same', async (context) => {
  await needs(context, 'sandbox');
  const script = `mkdir "$state/d"; echo $MY_KEY > "$state/d/f"; chmod 0 "$state/d/f" "$state/d" "$state"; ${DELIVER}`;
  const study = makeStudy({ s: { script, env: ['MY_KEY'] } });
  await onSmallDisk(study, `${EXGEN} run benchmark.yaml && cp .exgen/runs/s/attempts/*/state/d/f .`, {
    MY_KEY: 'sk-very-secret',
  });
  expect(read(study.folder, 'f')).toBe('[masked MY_KEY]\n');
});

test('while exgen is suspended, a try that ends in time stands, and one that does not is ended', async () => {
  const study = makeStudy(
    { quick: `await go; ${DELIVER}`, slow: 'echo $$ > pid; sleep 600' },
    { limits: { wall_time: '3s' } },
  );
  const { child, ended } = study.start('run benchmark.yaml');
  await expect.poll(() => [study.calls().length, Boolean(study.calls('pid')[0])]).toEqual([2, true]);
  child.kill('SIGSTOP');
  study.touch('go');
  await expect.poll(() => isAlive(study.calls('pid')[0])).toBe(false);
  child.kill('SIGCONT');
  await ended;
  expect(await study.json('export s')).toMatchObject([
    { system: 'quick', outcome: 'not_evaluated', wall_time_ms: null },
    { system: 'slow', outcome: 'over_limit' },
  ]);
});

test('a ledger that is restored from the middle of a try is refused, until that try is given up', async () => {
  const { study, ended } = await waitingRun();
  const copy = scratch();
  for (const file of ['ledger.sqlite', 'ledger.sqlite-wal']) cpSync(join(study.run, file), join(copy, file));
  study.touch('go');
  await ended;
  cpSync(copy, study.run, { recursive: true });
  expect(await study.exgen('resume s')).toMatchObject({ code: 2, stderr: expect.stringContaining('try-1/candidate') });
  const [{ file }] = (await study.json('verify s')).problems;
  renameSync(join(study.run, file), join(copy, 'given-up'));
  expect([(await study.exgen('resume s')).code, study.calls().length]).toEqual([0, 3]);
});

test('a missing TMPDIR is named, and the advice for a path with a space can be typed', async () => {
  const study = makeStudy({ s: DELIVER });
  await study.exgen('run benchmark.yaml');
  expect(await study.exgen('evaluate s', { TMPDIR: join(study.folder, 'absent') })).toMatchObject({
    code: 3,
    stderr: expect.stringContaining('Set TMPDIR'),
  });
  renameSync(study.run, join(study.folder, "Zoë's run"));
  const { stdout } = await start(study.folder, ['status', "Zoë's run"]).ended;
  expect(stdout).toContain(`Next: exgen evaluate 'Zoë'\\''s run'`);
});

test('output that does not fit on the disk is an error, and a reader that leaves early is none', async (context) => {
  await needs(context, 'linux');
  const { folder } = makeStudy({ s: DELIVER }, { repetitions: 1000 });
  const plan = (sink) =>
    Bun.spawnSync(['bash', '-o', 'pipefail', '-c', `${EXGEN} plan benchmark.yaml --json ${sink}`], { cwd: folder });
  const [full, early] = [plan('> /dev/full'), plan('| true')];
  expect([full.exitCode, `${full.stderr}`]).toEqual([3, expect.stringContaining('The output is incomplete')]);
  expect([early.exitCode, `${early.stderr}`]).toEqual([0, '']);
});

test('a shutdown that reaches the adapter first does not count as its crash', async (context) => {
  await needs(context, 'linux');
  const { child, ended, tally, adapter } = await waitingRun();
  signalProcess(adapter, 'SIGTERM');
  while (isAlive(adapter)) await Bun.sleep(1);
  child.kill('SIGTERM');
  expect([(await ended).code, await tally()]).toEqual([130, ['cancelled', 'not_evaluated']]);
});

test('a shutdown that kills the sandbox as it starts is a stop, and no fault of the machine', async (context) => {
  await needs(context, 'sandbox');
  const { folder, touch } = makeStudy({ s: DELIVER }, { isolation: undefined, evaluators: undefined });
  write(folder, {
    'bin/bwrap': `#!/bin/sh\ncd "${folder}"; touch starting; until [ -e go ]; do sleep 0.05; done; exit 143`,
  });
  chmodSync(folder, 0o755);
  const { child, seen, ended } = start(folder, ['study', 'benchmark.yaml'], {
    PATH: `${folder}/bin:${process.env.PATH}`,
  });
  await expect.poll(() => existsSync(join(folder, 'starting'))).toBe(true);
  child.kill('SIGTERM');
  await expect.poll(() => seen.stderr).toContain('Cancelling');
  touch('go');
  expect(await ended).toMatchObject({ code: 130, stderr: expect.stringContaining('The same signal may have caused') });
});

test('an adapter that outlives both exgen and its guardian is ended by resume', async (context) => {
  await needs(context, 'linux', 'pgrep');
  const { study, child, ended, tally, children, adapter } = await waitingRun();
  for (const pid of children()) if (pid !== adapter) signalProcess(pid, 'SIGKILL');
  child.kill('SIGKILL');
  await ended;
  expect([await tally(), isAlive(adapter)]).toEqual([['interrupted', 'not_evaluated'], true]);
  await study.exgen('resume s');
  expect([await tally(), isAlive(adapter)]).toEqual([['not_evaluated', 'not_evaluated ×2'], false]);
});

test.for([
  ['is moved', (run) => renameSync(run, `${run}-moved`), 's-moved'],
  ['loses its lock', (run) => rmSync(join(run, 'writer.lock')), 's'],
])('a run that %s under its writer records nothing more, and goes on', async ([, disturb, id]) => {
  const { study, ended } = await waitingRun();
  disturb(study.run);
  study.touch('go');
  expect(await ended).toMatchObject({ code: 3, stderr: expect.stringContaining('while exgen worked on it') });
  await study.exgen(`resume ${id}`);
  expect((await study.json(`export ${id}`)).map(({ outcome }) => outcome)).toEqual(['not_evaluated', 'not_evaluated']);
  expect(study.calls()).toHaveLength(3);
});

test('a killed run is whole when it moves with its config, and is refused without its write-ahead log', async () => {
  const { study, child, ended } = await waitingRun();
  child.kill('SIGKILL');
  await ended;
  const copy = scratch();
  cpSync(study.folder, copy, { recursive: true });
  rmSync(join(study.run, 'ledger.sqlite-wal'));
  for (const command of ['resume s', 'run benchmark.yaml --id next --reuse s'])
    expect(await study.exgen(command)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('without ledger.sqlite-wal'),
    });
  expect((await study.json('verify s')).problems.map(({ file }) => file).sort()).toEqual([
    'attempts/a.s.1/try-1',
    'attempts/b.s.1/try-1',
  ]);
  expect([(await exgen(copy, 'resume s')).code, read(copy, 'calls.log').match(/generate/g).length]).toEqual([0, 3]);
  expect(study.calls()).toHaveLength(2);
});

test('a damaged candidate blocks no other, and only it is generated again', async () => {
  const study = makeStudy({ s: DELIVER }, { cases: [...'abc'] });
  await study.exgen('run benchmark.yaml');
  rmSync(join(study.run, 'attempts/b.s.1/try-1/candidate/tests'), { recursive: true });
  expect(await study.exgen('evaluate s --concurrency 1')).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/b\.s\.1.*--reuse s --redo-damaged/),
  });
  expect(await study.outcomes()).toEqual({ 'a.s.1': 'success', 'b.s.1': 'not_evaluated', 'c.s.1': 'success' });
  await study.exgen('run benchmark.yaml --id new --reuse s --redo-damaged');
  expect(study.calls().slice(3)).toEqual(['generate b.s.1']);
  expect(await study.json('release create new --out r')).toMatchObject({
    reuse: [{ attempts: 2, damaged: 1 }],
    unmet: expect.arrayContaining([
      { condition: 'amendments', message: 'The run generated 1 attempt of the run s again, because of damaged files.' },
    ]),
  });
});

test('a kill leaves no temporary folder, not even one that an evaluator made read-only', async () => {
  const judge = `dir=$(sed 's/.*"candidate_dir":"\\([^"]*\\)".*/\\1/'); chmod -R a-w "$dir"; touch judging; sleep 600`;
  const study = makeStudy({ s: DELIVER }, { evaluators: [{ id: 'e', command: ['sh', '-c', judge] }] });
  const TMPDIR = scratch();
  const { child } = start(study.folder, ['study', 'benchmark.yaml'], { TMPDIR });
  const temporary = () => readdirSync(TMPDIR).filter((name) => name.startsWith('exgen-'));
  await expect.poll(() => existsSync(join(study.folder, 'judging'))).toBe(true);
  expect(temporary()).toHaveLength(1);
  child.kill('SIGKILL');
  await expect.poll(temporary).toEqual([]);
});
