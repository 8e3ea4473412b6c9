import { Database } from 'bun:sqlite';
import { chmodSync, cpSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { verifyRun } from '@exgen/ledger';
import { DELIVER, exgen, isAlive, makeStudy, start } from '@exgen/testing/cli';
import { readAll, scratch, write } from '@exgen/testing/files';
import { expect, test } from 'vitest';

/** The first two calls finish at once, and the others wait for the file `go`. */
const TWO_THEN_WAIT = `if [ $(wc -l < calls.log) -gt 2 ]; then echo $$ >> pids; await go; fi; ${DELIVER}`;

async function stuckRun(system = TWO_THEN_WAIT) {
  const study = makeStudy({ s: system }, { cases: [...'abcd'], concurrency: 1 });
  const running = study.start('run benchmark.yaml');
  await expect.poll(() => study.calls('pids').filter(Boolean).length).toBe(1);
  const tally = async () => Object.values(await study.outcomes()).sort();
  return { study, ...running, tally };
}

test('after kill -9 the adapter is ended, and resume loses and repeats no finished attempt', async () => {
  const { study, child, tally } = await stuckRun();
  child.kill('SIGKILL');
  await expect.poll(() => study.calls('pids').some(isAlive)).toBe(false);
  expect(await tally()).toEqual(['interrupted', 'not_evaluated', 'not_evaluated', 'not_started ×0']);
  expect((await study.json('status s')).state).toBe('to_generate');
  study.touch('go');
  expect((await study.exgen('resume s')).code).toBe(0);
  expect(await tally()).toEqual(['not_evaluated', 'not_evaluated', 'not_evaluated', 'not_evaluated ×2']);
  expect(study.calls()).toHaveLength(5);
  expect((await study.exgen('verify s')).code).toBe(0);
});

test.for(['output', 'candidate'])(
  'files in %s whose response alone is recorded are frozen, not generated again',
  async (name) => {
    const study = makeStudy({ s: DELIVER });
    await study.exgen('run benchmark.yaml');
    const [before] = await study.json('export s');
    renameSync(join(study.run, 'attempts/a.s.1/try-1/candidate'), join(study.run, 'attempts/a.s.1/try-1', name));
    {
      using db = new Database(join(study.run, 'ledger.sqlite'));
      db.run(
        'DROP TRIGGER checksums_DELETE; DELETE FROM checksums; DROP TRIGGER candidates_DELETE; DELETE FROM candidates',
      );
    }
    expect(await study.outcomes()).toEqual({ 'a.s.1': 'interrupted not-frozen' });
    await study.exgen('resume s');
    expect([await study.json('export s'), study.calls().length]).toEqual([[before], 1]);
  },
);

test('a crash while an output is discarded changes nothing that was frozen, and leaves no secret in the state', async () => {
  const study = makeStudy({ s: { script: 'deliver; say failed', env: ['MY_KEY'] } });
  const env = { MY_KEY: 'sk-very-secret' };
  await study.exgen('run benchmark.yaml', env);
  write(study.run, { 'attempts/a.s.1/try-1/output/statement.md': 'left', 'attempts/a.s.1/state/key': env.MY_KEY });
  await study.exgen('resume s', env);
  expect(verifyRun(study.run)).toMatchObject({ ok: true, evidence: 1 });
  expect(JSON.stringify(readAll(study.run))).not.toMatch(/sk-very-secret|output\/statement/);
});

test('the first Ctrl-C lets the running try finish', async () => {
  const { study, child, seen, ended, tally } = await stuckRun();
  child.kill('SIGINT');
  await expect.poll(() => seen.stderr).toContain('Press Ctrl-C again');
  study.touch('go');
  expect((await ended).code).toBe(130);
  expect(await tally()).toEqual(['not_evaluated', 'not_evaluated', 'not_evaluated', 'not_started ×0']);
});

test('the second cancels it, and resume tries it again', async () => {
  const { study, child, seen, ended, tally } = await stuckRun();
  child.kill('SIGINT');
  await expect.poll(() => seen.stderr).toContain('Press Ctrl-C again');
  child.kill('SIGINT');
  expect((await ended).code).toBe(130);
  expect(study.calls('pids').some(isAlive)).toBe(false);
  expect(await tally()).toContain('cancelled');
  study.touch('go');
  await study.exgen('resume s');
  expect(await tally()).toContain('not_evaluated ×2');
});

test.for([
  ['completed', 'not_evaluated', 4],
  ['stopped', 'not_evaluated ×2', 5],
])('recover first says unknown, and then %s', async ([status, outcome, generated]) => {
  const recover = `if [ -e known ]; then deliver; say ${status}; else say unknown; fi`;
  const { study, child, ended, tally } = await stuckRun({
    script: `if [ $operation = recover ]; then ${recover}; else ${TWO_THEN_WAIT}; fi`,
    supports: ['recover'],
  });
  child.kill('SIGKILL');
  await ended;
  await expect.poll(() => study.calls('pids').some(isAlive)).toBe(false);
  study.touch('go');
  expect(await study.exgen('resume s')).toMatchObject({
    code: 3,
    stderr: expect.stringContaining('has not settled 1 attempt'),
  });
  expect(await tally()).toContain('interrupted');
  study.touch('known');
  expect((await study.exgen('resume s')).code).toBe(0);
  expect(await tally()).toEqual(['not_evaluated', 'not_evaluated', 'not_evaluated', outcome]);
  expect(study.calls().filter((call) => call.startsWith('generate'))).toHaveLength(generated);
});

test('recover accounts for a try that timed out, which stays over its limit', async () => {
  const script = `if [ $operation = recover ]; then say stopped '"usage":{"cost":3}'; else sleep 600; fi`;
  const study = makeStudy({ s: { script, supports: ['recover'] } }, { limits: { wall_time: '200ms' } });
  expect((await study.exgen('run benchmark.yaml')).code).toBe(0);
  expect(await study.json('export s')).toMatchObject([{ outcome: 'over_limit', tries: 1, usage: { cost: 3 } }]);
});

test('a changed plan is refused, and each change is named', async () => {
  const study = makeStudy({ s: DELIVER });
  await study.exgen('run benchmark.yaml');
  expect(await study.exgen('run benchmark.yaml')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('exgen resume s'),
  });
  study.configure({ concurrency: 2, title: 'New' });
  expect((await study.exgen('resume s')).code).toBe(0);
  study.configure({ seed: 5 });
  write(study.folder, { 's.sh': 'say failed' });
  const { code, stderr } = await study.exgen('resume s');
  expect([code, stderr.match(/^ {2}- .*/gm)]).toEqual([
    2,
    ['  - seed was 1, and is 5', '  - the system s changed (the content of s.sh)'],
  ]);
});

test('a run that was copied elsewhere, without its config, can be evaluated and released', async () => {
  const study = makeStudy({ s: DELIVER }, { evaluators: undefined });
  await study.exgen('run benchmark.yaml');
  const elsewhere = scratch();
  cpSync(study.run, join(elsewhere, 'copy'), { recursive: true });
  write(elsewhere, {
    'copy/attempts/a.s.1/try-1/candidate/.DS_Store': 'x',
    'copy/attempts/a.s.1/try-1/candidate/._statement.md': 'x',
  });
  rmSync(study.folder, { recursive: true });
  for (const command of ['verify copy', 'evaluate copy', 'release create copy --out r', 'release verify r']) {
    expect(await exgen(elsewhere, command)).toMatchObject({ code: 0 });
  }
  expect(JSON.parse((await exgen(elsewhere, 'export copy')).stdout).outcome).toBe('success');
  expect(await exgen(elsewhere, 'resume copy')).toMatchObject({ code: 2, stderr: expect.stringContaining('--config') });
});

test('a candidate that was changed is found, and is neither evaluated nor released', async () => {
  const study = makeStudy({ s: DELIVER });
  await study.exgen('run benchmark.yaml');
  const file = 'attempts/a.s.1/try-1/candidate/statement.md';
  chmodSync(join(study.run, file), 0o644);
  write(study.run, { [file]: 'edited' });
  expect(await study.exgen('verify s')).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('attempts/a.s.1/try-1/candidate'),
  });
  for (const command of ['evaluate s', 'release create s --out r']) {
    expect(await study.exgen(command)).toMatchObject({ code: 2, stderr: expect.stringContaining('damaged') });
  }
});

test('what a crash left behind is frozen only where its secrets can be masked', async () => {
  const study = makeStudy({
    s: { script: `echo $MY_KEY > "$out/k"; touch wrote; await go; ${DELIVER}`, env: ['MY_KEY'] },
  });
  const { child, ended } = start(study.folder, ['run', 'benchmark.yaml'], { MY_KEY: 'sk-very-secret' });
  await expect.poll(() => study.calls('wrote').length).toBe(1);
  child.kill('SIGKILL');
  await ended;
  study.touch('go');
  expect((await study.exgen('resume s')).code).toBe(3);
  expect((await study.exgen('resume s', { MY_KEY: 'sk-very-secret' })).code).toBe(0);
  expect(JSON.stringify(readAll(study.run))).not.toContain('sk-very-secret');
});

test('a try that recover cannot settle keeps no secret', async () => {
  const script = `echo $MY_KEY | tee "$out/k" > "$state/k"; if [ $operation = recover ]; then say unknown; else sleep 600; fi`;
  const study = makeStudy(
    { s: { script, env: ['MY_KEY'], supports: ['recover'] } },
    { limits: { wall_time: '200ms' } },
  );
  expect((await study.exgen('run benchmark.yaml', { MY_KEY: 'sk-very-secret' })).code).toBe(0);
  expect(JSON.stringify(readAll(study.run))).not.toContain('sk-very-secret');
});
