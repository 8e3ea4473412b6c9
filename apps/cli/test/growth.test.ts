import { chmodSync, cpSync, existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { LedgerWriter } from '@exgen/ledger';
import { jobFile } from '@exgen/runner';
import { DELIVER, makeStudy } from '@exgen/testing/cli';
import { read, write } from '@exgen/testing/files';
import { expect, test } from 'vitest';

/** What it does depends on the seed alone. */
const seeded = (shift) => `
seed=$(printf '%s' "$request" | sed 's/.*"seed":\\([0-9]*\\).*/\\1/')
case $(((seed + ${shift}) % 4)) in
  0) say failed ;;
  *) deliver; echo "$((seed + ${shift}))" >> "$out/statement.md"; say completed '"usage":{"cost":1}' ;;
esac`;
const SYSTEMS = { one: seeded(0), two: seeded(1), three: seeded(2) };

const judge = (rejected) => `
dir=$(sed 's/.*"candidate_dir":"\\([^"]*\\)".*/\\1/'); echo judged >> judged.log
if grep -q '${rejected}$' "$dir/statement.md"; then echo '{"verdict":"rejected","checks":[{"id":"digit","status":"fail"}]}'
else echo '{"verdict":"accepted"}'; fi`;

function seededStudy(settings, systems = SYSTEMS) {
  const evaluators = [{ id: 'judge', command: ['sh', 'judge.sh'] }];
  const study = makeStudy(systems, { cases: [...'abc'], evaluators, ...settings });
  write(study.folder, { 'judge.sh': judge('[012]') });
  const finish = async (id, flags = '') => {
    const ran = await study.exgen(`run benchmark.yaml --id ${id} ${flags}`.trim());
    await study.exgen(`evaluate ${id}`);
    return ran;
  };
  const rows = async (id) => (await study.json(`export ${id}`)).map(({ wall_time_ms, ...row }) => row);
  const forget = () => ['calls.log', 'judged.log'].map((log) => rmSync(join(study.folder, log), { force: true }));
  return { ...study, finish, rows, forget };
}

test('2 × 2 grows to 3 × 3 with exactly the new attempts run, and gives the rows of a fresh run', async () => {
  const study = seededStudy({ repetitions: 3, analysis: { contrasts: [['one', 'three']] } });
  await study.finish('small', '--systems one,two --set repetitions=2');
  const [before, judged] = [study.calls(), study.calls('judged.log').length];
  study.forget();
  expect(await study.json('plan benchmark.yaml --reuse small')).toMatchObject({
    reuse: { finished: 12, unfinished: 0, lost: [] },
    forecast: { most: { tries: 30 } },
  });
  expect((await study.finish('grown', '--reuse small')).stderr).toContain('12 finished attempts. To run: 15 attempts.');
  const [added, judgedNow] = [study.calls(), study.calls('judged.log').length];
  study.forget();
  await study.finish('fresh');
  expect([before.length, added.length]).toEqual([12, 15]);
  expect([...before, ...added].sort()).toEqual(study.calls().sort());
  expect(judged + judgedNow).toBe(study.calls('judged.log').length);

  rmSync(join(study.folder, '.exgen/runs/small'), { recursive: true });
  const rows = await study.rows('grown');
  expect(rows).toEqual(await study.rows('fresh'));
  const reused = rows.filter(({ system, repetition }) => system !== 'three' && repetition < 3);
  expect(new Set(reused.map(({ outcome }) => outcome))).toEqual(new Set(['success', 'rejected', 'failed']));
  expect((await study.exgen('verify grown')).code).toBe(0);
  expect((await study.json('release create grown --out r')).reuse).toMatchObject([
    {
      run: 'small',
      attempts: 12,
      changes: expect.arrayContaining(['repetitions was 2, and is 3', 'the system three was added']),
    },
  ]);
  expect(JSON.parse(read(study.folder, 'r/summary.json')).reused).toEqual([{ run: 'small', attempts: 12 }]);
  expect((await study.exgen('release verify r')).code).toBe(0);
});

test('only what would get the same request is reused, and a verdict only for the same whole case', async () => {
  const study = seededStudy({}, { one: DELIVER, two: DELIVER });
  await study.finish('s');
  const lost = async (flags) => (await study.json(`plan benchmark.yaml --reuse s ${flags}`)).reuse.lost;
  expect(await Promise.all(['--set seed=2', '--set limits.cost=1', '--set retries=3'].map(lost))).toEqual([
    [expect.stringMatching(/^6 attempts.*the seed changed/)],
    [expect.stringMatching(/^6 attempts.*the limits changed/)],
    [],
  ]);
  const cases = [
    { id: 'a', brief: 'Another' },
    { id: 'b', brief: 'Brief b', tests: 'mended' },
    { id: 'c', brief: 'Brief c' },
  ];
  write(study.folder, { 'cases.json': JSON.stringify(cases) });
  study.forget();
  await study.finish('next', '--reuse s --set systems.two.version=2');
  expect(study.calls().sort()).toEqual(['a.one.1', 'a.two.1', 'b.two.1', 'c.two.1'].map((id) => `generate ${id}`));
  expect(study.calls('judged.log')).toHaveLength(2);
});

test('a release has no verdict on a candidate that growing left behind', async () => {
  const study = seededStudy(
    { cases: ['a'] },
    { one: DELIVER, two: `deliver; echo 1 >> "$out/statement.md"; say completed` },
  );
  await study.finish('s');
  await study.exgen('run benchmark.yaml --id next --reuse s --systems one');
  await study.exgen('release create next --out r');
  expect(study.calls('r/evaluations.jsonl').map((line) => JSON.parse(line).verdict)).toEqual(['accepted']);
});

test('a flag that is forgotten, or comes too late, does not pass in silence', async () => {
  const study = seededStudy({ cases: ['a'] }, { one: `say infrastructure_error '"halt":true'` });
  await study.exgen('run benchmark.yaml --set dataset.visibility=restricted --set budget.cost=1');
  const kept = 'The dataset stays restricted';
  expect((await study.exgen('run benchmark.yaml --id next --reuse s')).stderr).toContain(kept);
  expect(await study.exgen('study benchmark.yaml --reuse next')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('did not grow from next'),
  });
  // A run keeps its id in a folder of another name.
  cpSync(study.run, join(study.folder, 'backup'), { recursive: true });
  expect((await study.exgen('study benchmark.yaml --id next --reuse backup')).code).toBe(3);
  const { stderr } = await study.exgen('study benchmark.yaml');
  expect([stderr.includes(kept), stderr.includes('budget.cost')]).toEqual([true, true]);
  expect((await study.exgen('resume s --set dataset.visibility=public')).stderr).toContain('and is now public');
});

test('an amendment takes settings, and no secret among them', async () => {
  const evaluators = [{ id: 'judge', command: ['sh', 'judge.sh'], env: ['JUDGE_KEY'] }];
  const study = seededStudy({ cases: ['a'], evaluators }, { one: 'say failed' });
  const exgen = (args) => study.exgen(args, { JUDGE_KEY: 'sk-planted-4711' });
  await exgen('run benchmark.yaml --set analysis.confidence=0.8');
  expect(await exgen('evaluate s --amend --set evaluators.judge.parameters.key=sk-planted-4711')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('contain the value of a secret'),
  });
  await exgen('evaluate s --amend --set analysis.confidence=0.9');
  expect(await study.json('report s')).toMatchObject({ confidence: 0.9, amendments: 1 });
  expect((await exgen('resume s')).code).toBe(0);
});

test('an attempt that used up its retries gets more when they are raised, and nothing else is run again', async () => {
  const outage = `if [ ! -e up ] && [ $(wc -l < calls.log) -gt 1 ]; then say infrastructure_error '"outage":false'; else ${DELIVER}; fi`;
  const study = seededStudy({ cases: ['a', 'b'], retries: 0, concurrency: 1 }, { one: outage });
  expect((await study.exgen('run benchmark.yaml')).stdout).toMatch(/No retry is left for 1 attempt.*--retry-errors/);
  study.touch('up');
  await study.finish('next', '--reuse s --set retries=1');
  expect([study.calls().length, (await study.json('report next')).systems[0].rate]).toEqual([3, 1]);
});

test('an unfinished attempt goes on with its tries and their cost, and a damaged run is not spread', async () => {
  const halt = `say infrastructure_error '"halt":true,"usage":{"cost":2}'`;
  const study = seededStudy({ cases: ['a'] }, { one: `if [ -e up ]; then ${DELIVER}; else ${halt}; fi`, two: DELIVER });
  expect((await study.exgen('run benchmark.yaml')).code).toBe(3);
  study.touch('up');
  await study.finish('next', '--reuse s');
  expect((await study.rows('next'))[0]).toMatchObject({ outcome: 'success', tries: 2, usage: { cost: 2 } });
  const file = 'attempts/a.two.1/try-1/candidate/statement.md';
  chmodSync(join(study.run, file), 0o644);
  write(study.run, { [file]: 'edited' });
  expect(await study.exgen('run benchmark.yaml --id third --reuse s')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('damaged'),
  });
  expect(existsSync(join(study.folder, '.exgen/runs/third'))).toBe(false);
});

test('a try that a worker may have finished is not paid for again', async () => {
  const study = seededStudy({ cases: ['a'] }, { one: `say infrastructure_error '"halt":true'` });
  await study.exgen('run benchmark.yaml');
  {
    using ledger = new LedgerWriter(study.run);
    await ledger.files.saveLog(jobFile(await ledger.startTry('a.one.1', 2)), 'id');
  }
  expect(await study.exgen('run benchmark.yaml --id next --reuse s')).toMatchObject({
    code: 3,
    stderr: expect.stringContaining('Workers were given 1 try whose end is not recorded in the run s'),
  });
  expect(study.calls()).toHaveLength(1);
});

test('a try that was cut off is recovered by the run that reuses it', async () => {
  const script = `if [ $operation = recover ]; then [ -e "$state/job" ] && say completed; else deliver; touch "$state/job" begun; await never; fi`;
  const study = seededStudy({ cases: ['a'] }, { one: { script, supports: ['recover'] } });
  const first = study.start('run benchmark.yaml');
  await expect.poll(() => existsSync(join(study.folder, 'begun'))).toBe(true);
  first.child.kill('SIGKILL');
  await first.child.exited;
  await study.finish('next', '--reuse s');
  expect(study.calls()).toEqual(['generate a.one.1', 'recover a.one.1']);
  expect(await study.rows('next')).toMatchObject([{ outcome: 'success', tries: 1 }]);
});

test('a pilot remembers its flags, says that it is one, and is not picked up as the whole study', async () => {
  const study = seededStudy({ concurrency: 1 }, { one: `deliver; say completed '"usage":{"cost":1}'`, two: DELIVER });
  expect((await study.exgen('run benchmark.yaml --cases 2 --systems one --set budget.cost=1')).code).toBe(3);
  expect((await study.exgen('resume s --set budget.cost=9')).code).toBe(0);
  expect(study.calls().sort()).toEqual(['generate a.one.1', 'generate b.one.1']);
  expect((await study.exgen('report s')).stdout).toContain('leaves out 1 case and 1 system');
  expect(await study.exgen('study benchmark.yaml')).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/the case c was added.*--id NEW --reuse s/s),
  });
  // Advice with the id of a copy would name its original.
  cpSync(study.run, join(study.folder, '.exgen/runs/copy'), { recursive: true });
  expect((await study.exgen('resume copy --set seed=2')).stderr).toContain('--id NEW --reuse copy"');
});

test('an amendment shows the verdicts and rates that it changed, and growing does not hide it', async () => {
  const study = seededStudy(
    { cases: ['a'] },
    { one: `deliver; echo 1 >> "$out/statement.md"; say completed`, two: DELIVER },
  );
  await study.finish('s');
  write(study.folder, { 'judge.sh': judge('nothing') });
  expect(await study.json('evaluate s --amend')).toMatchObject({
    changed_verdicts: [
      { attempt_id: 'a.one.1', evaluator: 'judge', before: 'rejected', after: 'accepted', checks: ['digit'] },
    ],
    changed_rates: [{ system: 'one', before: 0, after: 1 }],
  });
  expect(study.calls()).toHaveLength(2);
  expect((await study.exgen('report s')).stdout).toContain('(1 amendment)');
  await study.finish('next', '--reuse s');
  expect((await study.json('release create next --out r')).reuse[0].amendments).toEqual([
    expect.stringContaining('judge.sh'),
  ]);
  write(study.folder, { 'judge.sh': judge('[012]') });
  study.forget();
  await study.finish('undone', '--reuse s');
  expect([study.calls('judged.log'), (await study.rows('undone'))[0].outcome]).toEqual([[], 'rejected']);
});

test.for([
  ['a short outage', 3, 4],
  ['a long outage', 3, 14],
  ['an outage at the end', 11, 20],
  ['an outage at the very last attempt', 12, 13],
])('%s leaves the rates of a provider that was never down', async ([, from, to]) => {
  const outage = `n=$(grep -c '\\.one\\.' calls.log)
if [ -e faulty ] && [ "$n" -ge ${from} ] && [ "$n" -le ${to} ]; then say infrastructure_error; exit; fi`;
  const study = seededStudy(
    { cases: [...'abcdef'], repetitions: 2, concurrency: 1 },
    { one: outage + seeded(0), two: seeded(1) },
  );
  const rates = async (id) => {
    const { systems, contrasts } = await study.json(`report ${id}`);
    return [
      contrasts,
      systems.map(({ id, rate, low, high, outcomes, pass_at_k }) => [id, rate, low, high, outcomes, pass_at_k]),
    ];
  };
  await study.finish('calm');
  study.forget();
  study.touch('faulty');
  let { code } = await study.exgen('run benchmark.yaml');
  for (let resumed = 0; code === 3 && resumed < 10; resumed++) ({ code } = await study.exgen('resume s'));
  await study.exgen('evaluate s');
  expect(study.calls().length).toBeGreaterThan(24);
  expect(await rates('s')).toEqual(await rates('calm'));
});
