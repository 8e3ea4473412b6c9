import { existsSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { DELIVER, makeStudy } from '@exgen/testing/cli';
import { read, readAll, scratch, write } from '@exgen/testing/files';
import { needs } from '@exgen/testing/needs';
import { expect, test } from 'vitest';

const PRELUDE = `request=$(cat); echo "$request" >> judged.log
dir=$(printf '%s' "$request" | sed 's/.*"candidate_dir":"\\([^"]*\\)".*/\\1/')
`;
const ACCEPT = `echo '{"verdict":"accepted"}'`;
const REJECT = `echo '{"verdict":"rejected"}'`;

async function judgedBy(script, { systems = { s: DELIVER }, entry = {}, ...settings } = {}) {
  const study = makeStudy(systems, { evaluators: [{ id: 'e', command: ['sh', 'e.sh'], ...entry }], ...settings });
  write(study.folder, { 'e.sh': PRELUDE + script });
  await study.exgen('run benchmark.yaml');
  return study;
}

test('an evaluator sees the private case and a throw-away copy, but not the system', async () => {
  const script = `rm -r "$dir/tests"; echo "{\\"verdict\\":\\"rejected\\",\\"score\\":0.5,\\"checks\\":[{\\"id\\":\\"x\\",\\"status\\":\\"fail\\",\\"message\\":\\"$dir/a.py\\"}]}"`;
  const cases = [{ id: 'a', brief: 'b', hidden: 'tests' }];
  const study = await judgedBy(script, {
    systems: { alpha: DELIVER, omega: DELIVER, partial: 'say completed' },
    cases,
  });
  await study.exgen('evaluate s');
  const requests = study.calls('judged.log');
  expect(requests.map(JSON.parse)).toEqual([
    {
      protocol: 1,
      operation: 'evaluate',
      task: 'exercise',
      case: cases[0],
      candidate_dir: expect.any(String),
      parameters: {},
    },
  ]);
  expect(requests[0]).not.toMatch(/alpha|omega/);
  expect(await study.outcomes()).toMatchObject({ 'a.alpha.1': 'rejected x', 'a.omega.1': 'rejected x' });
  expect((await study.json('show s a.alpha.1')).evaluations[0].response.checks[0].message).toBe('a.py');
  expect((await study.exgen('verify s')).code).toBe(0);
});

test.for([
  ['a score of 7', `echo '{"verdict":"accepted","score":7}'`],
  ['NaN', `echo '{"verdict":"accepted","score":NaN}'`],
  ['nothing', 'true'],
  ['a crash after its answer', `${ACCEPT}; exit 1`],
  ['a hang', 'sleep 600', { timeout: '200ms' }],
])('%s is an error of the evaluator', async ([, script, entry]) => {
  const study = await judgedBy(script, { entry });
  expect(await study.exgen('evaluate s')).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('could not judge'),
  });
  expect(await study.outcomes()).toEqual({ 'a.s.1': 'evaluator_error' });
});

test('only errors are evaluated again, and the first verdict stands', async () => {
  const study = await judgedBy(
    `case $(wc -l < judged.log | tr -d ' ') in 1) exit 1;; 2) ${REJECT};; *) ${ACCEPT};; esac`,
  );
  for (let round = 0; round < 3; round++) await study.exgen('evaluate s');
  expect([await study.outcomes(), study.calls('judged.log').length]).toEqual([{ 'a.s.1': 'rejected' }, 2]);
});

test('after kill -9, evaluation goes on with what has no verdict', async () => {
  const study = await judgedBy(`[ $(wc -l < judged.log) -eq 2 ] && sleep 600; ${ACCEPT}`, {
    cases: [...'abc'],
    concurrency: 1,
  });
  const { child, ended } = study.start('evaluate s');
  await expect.poll(() => study.calls('judged.log').length).toBe(2);
  child.kill('SIGKILL');
  await ended;
  expect((await study.json('evaluate s')).evaluators).toMatchObject([{ evaluated: 2, verdicts: { accepted: 3 } }]);
});

test('evaluate process takes its own file, masks its secrets, and decides no outcome', async () => {
  const study = await judgedBy(ACCEPT);
  const configure = (n) =>
    write(study.folder, {
      'x/x.yaml': `{ id: extra, command: [sh, x.sh], env: [JUDGE_TOKEN], parameters: { n: ${n} } }`,
    });
  write(study.folder, {
    'x/x.sh': `${PRELUDE}echo $JUDGE_TOKEN >&2; echo "{\\"verdict\\":\\"rejected\\",\\"message\\":\\"$JUDGE_TOKEN\\"}"`,
  });
  configure(1);
  expect((await study.exgen('evaluate process s --config x/x.yaml')).code).toBe(3);
  for (const n of [1, 1, 2, 1]) {
    configure(n);
    expect((await study.exgen('evaluate process s --config x/x.yaml', { JUDGE_TOKEN: 'very-secret-1' })).code).toBe(0);
  }
  expect(study.calls('x/judged.log')).toHaveLength(2);
  expect(JSON.stringify(readAll(study.run))).not.toContain('very-secret-1');
  expect(await study.outcomes()).toEqual({ 'a.s.1': 'not_evaluated' });
  write(study.folder, { 'x/x.yaml': '{ id: e, command: [sh, x.sh] }' });
  expect(await study.exgen('evaluate process s --config x/x.yaml')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('different evaluator'),
  });
  write(study.folder, { 'x/x.yaml': '{ id: E, command: [sh, x.sh] }' });
  expect((await study.exgen('evaluate process s --config x/x.yaml')).stderr).toContain('more than letter case');
});

test('a changed primary evaluator takes --amend, which the release lists', async () => {
  const study = await judgedBy(`grep -q '"id":"a"' <<END && ${REJECT}\n$request\nEND`, { cases: ['a', 'b'] });
  await study.exgen('evaluate s');
  write(study.folder, { 'e.sh': ACCEPT });
  expect(await study.exgen('evaluate s')).toMatchObject({ code: 2, stderr: expect.stringContaining('--amend') });
  expect(await study.outcomes()).toEqual({ 'a.s.1': 'rejected', 'b.s.1': 'evaluator_error' });
  expect((await study.json('evaluate s --amend')).changed).toContainEqual({
    attempt_id: 'a.s.1',
    before: 'rejected',
    after: 'success',
  });
  expect((await study.json('release create s --out r')).amendments).toMatchObject([
    { changes: ['the evaluator e changed (the content of e.sh)'] },
  ]);
  expect((await study.exgen('release verify r')).code).toBe(0);
  study.configure({ seed: 2 });
  expect((await study.exgen('evaluate s --amend')).code).toBe(2);
});

test("two versions of a tool never meet in one evaluator's verdicts", async () => {
  const script = `echo "{\\"verdict\\":\\"accepted\\",\\"toolchains\\":{\\"judge\\":\\"$(cat tool)\\"}}"; echo 2 > tool`;
  const study = await judgedBy(script, { cases: ['a', 'b'], concurrency: 1 });
  write(study.folder, { tool: '1' });
  expect(await study.exgen('evaluate s')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('judge 1, and now with 2'),
  });
  expect(Object.values(await study.outcomes()).sort()).toEqual(['not_evaluated', 'success']);
  await study.exgen('evaluate s --amend');
  expect(await study.json('release create s --out r')).toMatchObject({
    identities: [{ toolchains: { judge: '2' } }],
    amendments: [{}],
  });
  expect(Object.values(await study.outcomes())).toEqual(['success', 'success']);
});

function pathWith(files = {}) {
  const bin = scratch(files);
  for (const tool of ['sh', 'cat', 'sed', 'cp']) symlinkSync(Bun.which(tool), join(bin, tool));
  return { PATH: bin };
}

test('without a sandbox nothing is executed, and the cause and the cure are named', async (context) => {
  await needs(context, 'linux');
  const study = makeStudy({ s: DELIVER }, { isolation: undefined, evaluators: undefined });
  expect(await study.exgen('study benchmark.yaml', pathWith())).toMatchObject({
    code: 3,
    stderr: expect.stringMatching(/install bubblewrap.*--isolation none/s),
  });
  expect(existsSync(study.run)).toBe(false);
  await study.exgen('run benchmark.yaml');
  const blocked = pathWith({ bwrap: '#!/bin/sh\necho "bwrap: setting up uid map: Permission denied" >&2; exit 1' });
  expect(await study.exgen('evaluate s', blocked)).toMatchObject({
    code: 3,
    stderr: expect.stringContaining('AppArmor'),
  });
  expect(await study.exgen('doctor', blocked)).toMatchObject({ code: 3, stdout: expect.stringContaining('AppArmor') });
  expect(await study.outcomes()).toEqual({ 'a.s.1': 'not_evaluated' });
  await study.exgen('evaluate s --isolation none', blocked);
  expect(await study.json('export s')).toMatchObject([{ outcome: 'success', isolation: 'none' }]);
  expect((await study.exgen('report s')).stdout).toContain('Isolation: none');
});

test('in the sandbox a candidate cannot write outside, and its verdicts do not mix with unconfined ones', async (context) => {
  await needs(context, 'sandbox');
  const study = makeStudy({ s: DELIVER }, { isolation: undefined, evaluators: undefined });
  const marker = join(study.folder, 'escaped');
  // The starter has it too, so that it is given code, which is not mutated.
  for (const file of ['exercise/solution/double.js', 'exercise/starter/double.js'])
    write(study.folder, {
      [file]: `${read(study.folder, file)}try { require('fs').writeFileSync('${marker}', ''); } catch {}`,
    });
  await study.exgen('run benchmark.yaml');
  await study.exgen('evaluate checks s');
  expect([await study.json('export s'), existsSync(marker)]).toMatchObject([
    [{ outcome: 'success', isolation: 'sandbox' }],
    false,
  ]);
  expect((await study.exgen('evaluate s --isolation none')).code).toBe(2);
  await study.exgen('evaluate s --isolation none --amend');
  expect(existsSync(marker)).toBe(true);
});

test('a missing toolchain is an error, and evaluation goes on once it is there', async (context) => {
  await needs(context, 'pytest');
  const study = makeStudy({ s: DELIVER }, { evaluators: undefined });
  write(study.folder, {
    'exercise/exercise.json': '{"title":"t","language":"python"}',
    'exercise/solution/m.py': 'X = 1',
    'exercise/starter/m.py': 'X = 0',
    'exercise/tests/test_m.py': 'from m import X\ndef test_x(): assert X == 1',
    'exercise/statement.md': 'Set `X` to one.',
  });
  await study.exgen('run benchmark.yaml');
  expect((await study.exgen('evaluate s', { EXGEN_PYTHON: '/no/python' })).stderr).toContain('not a working Python');
  expect(await study.outcomes()).toEqual({ 'a.s.1': 'evaluator_error' });
  await study.exgen('evaluate s');
  expect(await study.outcomes()).toEqual({ 'a.s.1': 'success' });
});

test('with a list as analysis.primary every one must accept, and a change to any is an amendment', async () => {
  const evaluators = ['e', 'f'].map((id) => ({ id, command: ['sh', `${id}.sh`] }));
  const study = makeStudy({ s: DELIVER }, { cases: ['a', 'b'], evaluators, analysis: { primary: ['e', 'g'] } });
  write(study.folder, { 'e.sh': ACCEPT, 'f.sh': `grep -q '"id":"a"' && ${REJECT} || ${ACCEPT}` });
  expect((await study.exgen('plan benchmark.yaml')).stderr).toContain('There is no evaluator "g"');
  study.configure({ analysis: { primary: ['e', 'f'] } });
  await study.exgen('run benchmark.yaml');
  await study.exgen('evaluate s');
  expect(await study.outcomes()).toEqual({ 'a.s.1': 'rejected', 'b.s.1': 'success' });
  await study.exgen('release create s --out r');
  expect((await study.exgen('release verify r')).code).toBe(0);
  expect((await study.exgen('report r')).stdout).toMatch(/judged by e and f.*\ne +yes +s +2\/2.*\nf +yes +s +1\/2/s);
  write(study.folder, { 'f.sh': ACCEPT });
  await study.exgen('evaluate s --amend');
  expect(await study.outcomes()).toEqual({ 'a.s.1': 'success', 'b.s.1': 'success' });
  expect((await study.json('release create s --out amended')).amendments).toHaveLength(1);
});
