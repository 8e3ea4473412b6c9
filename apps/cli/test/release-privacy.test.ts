import { cpSync, existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { compareSides } from '@exgen/analysis';
import { Ledger } from '@exgen/ledger';
import { digestJson } from '@exgen/protocol';
import { verifyRelease } from '@exgen/release';
import { openResults } from '@exgen/results';
import { releaseRun } from '@exgen/study';
import { DELIVER, exgen, makeStudy, start } from '@exgen/testing/cli';
import { EXERCISE, read, readAll, renewSums, scratch, write } from '@exgen/testing/files';
import { expect, test } from 'vitest';

const holding = (folder, pattern) =>
  Object.entries(readAll(folder)).flatMap(([path, text]) => (new RegExp(pattern).test(path + text) ? path : []));

async function release(run, options = {}, folder = join(scratch(), 'release')) {
  const created = await releaseRun(run, folder, options);
  expect(verifyRelease(folder).problems).toEqual([]);
  return { ...created, folder };
}

const judge = (script) => ({
  id: 'e',
  command: [process.execPath, '-e', `const request = await Bun.stdin.json(); ${script}`],
});
const reproduce = (cwd, folder, flags) =>
  start(cwd, ['release', 'reproduce', folder, ...flags.split(' '), '--json']).ended;

test('stray files and withheld cases reach neither the release nor the site, and the rest reproduces', async () => {
  const quoting = judge(`const text = await Bun.file(request.candidate_dir + '/.env').text(), { brief } = request.case;
    const findings = [{ message: 'canary', file: '.env', diff: 'canary' }, { message: text.split('=')[1] }];
    console.log(JSON.stringify({ verdict: 'accepted', metrics: { [brief]: 1 }, fingerprint: brief,
      checks: [{ id: 'style', status: 'warn', message: brief + ' has ' + text, findings }] }))`);
  const strays = `for f in .env agent.log solution/.env tests/a.js~; do echo "KEY=canary-$id" > "$out/$f"; done`;
  const study = makeStudy(
    { s: `deliver; ${strays}; say completed` },
    { dataset: 'cases.csv', repetitions: 2, evaluators: [{ id: 'bundle', evaluator: 'bundle' }, quoting] },
  );
  const table = (word) => `id,title,brief,Visibility\nopen,,Doubling,\nexam,canary,canary exam,${word}\n`;
  write(study.folder, { 'cases.csv': table('restricted') });
  const { code, stderr } = await study.exgen('study benchmark.yaml');
  expect([code, stderr]).toEqual([0, expect.stringContaining('.env, agent.log, solution/.env, tests/a.js~.')]);
  const [folder, site] = ['releases', 'sites'].map((kind) => join(study.folder, '.exgen', kind, 's'));
  using ledger = new Ledger(study.run);
  const plain = [...ledger.tries().values()]
    .map(([{ candidate }]) => candidate.digest)
    .concat(ledger.plan().cases[1].digest);
  for (const each of [folder, site])
    expect(holding(each, ['canary', ...plain.map((d) => d.slice(7))].join('|'))).toEqual([]);
  expect(read(folder, 'evaluations.jsonl')).toContain('Doubling has ...');
  const [own, ...others] = Object.keys(JSON.parse(read(folder, 'release.json')).partial_candidates);
  expect([readAll(join(folder, 'candidates', own.slice(7))), others.length]).toEqual([EXERCISE, 1]);
  const { evaluators, not_judged } = JSON.parse((await reproduce(study.folder, folder, '--dataset cases.csv')).stdout);
  expect(evaluators[0].verdicts).toEqual({ same: 2, differs: 0, not_judged: 2 });
  expect(not_judged[0]).toMatchObject({ case: 'exam', reason: 'The release withholds the candidate.' });
  write(folder, { [`candidates/${own.slice(7)}/statement.md`]: 'Edited' });
  renewSums(folder);
  expect(verifyRelease(folder).problems).toMatchObject([{ file: `candidates/${own.slice(7)}` }]);

  write(study.folder, { 'cases.csv': table('') });
  await study.exgen('resume s');
  expect((await release(study.run, { includeTests: true })).wholeCases).toEqual([{ id: 'open', brief: 'Doubling' }]);
  write(study.folder, { 'cases.csv': table('public').replace('Doubling,', 'Doubling,restriced') });
  await expect(release(study.run)).rejects.toThrow('Did you mean "restricted"');
  write(study.folder, { 'cases.csv': table('public').replace('Doubling,', 'Doubling,sealed') });
  await expect(release(study.run)).rejects.toThrow('now withholds cases that the run has as public: open');
  await study.exgen('resume s');
  expect([(await release(study.run)).cases.map(({ id }) => id), study.calls().length]).toEqual([['exam'], 4]);
});

test("a program's message on an exercise loses what it quotes of a private field", async () => {
  const quoting = judge(`const { brief, rubric } = request.case;
    console.log(JSON.stringify({ verdict: 'rejected', checks: [{ id: 'c', status: 'fail', message: brief + ': ' + rubric }] }))`);
  const cases = [{ id: 'a', brief: 'Write an exercise', rubric: 'It needs a loop' }];
  const study = makeStudy({ s: DELIVER }, { cases, evaluators: [quoting] });
  for (const command of ['run benchmark.yaml', 'evaluate s']) await study.exgen(command);
  const message = async (options) => (await release(study.run, options)).evaluations[0].checks[0].message;
  expect(await message()).toBe('Write an exercise: ...');
  expect(await message({ includeTests: true })).toBe('Write an exercise: It needs a loop');
});

test('a key stops the release, and is published only when that is asked for', async () => {
  const key = `ghp_${'aB3dE5gH7'.repeat(4)}`;
  const study = makeStudy({ s: `deliver; printf '\\n%s' ${key} > "$out/tests/notes.txt"; say completed` });
  await study.exgen('run benchmark.yaml');
  const out = join(scratch(), 'release');
  const { message } = await release(study.run, {}, out).catch((error) => error);
  expect(message).toContain('a.s.1/try-1/candidate/tests/notes.txt:2: This looks like a key (github).');
  expect([message.includes(key), existsSync(out)]).toEqual([false, false]);
  const allowed = await release(study.run, { allowKeys: true });
  expect([holding(allowed.folder, key).length, allowed.warnings]).toEqual([
    1,
    [expect.stringContaining('notes.txt:2')],
  ]);
  expect(holding((await release(study.run, { withholdCandidates: true })).folder, key)).toEqual([]);
});

test('a choice to withhold stays with the run, its archive and what grows from it, until it is undone', async () => {
  const study = makeStudy({ s: `if [ -e up ]; then ${DELIVER}; else say infrastructure_error '"halt":true'; fi` });
  const withheld = async (...args) => (await release(...args)).manifest.withheld;
  await study.exgen('study benchmark.yaml --withhold-candidates');
  study.touch('up');
  for (const command of [
    'resume s',
    'run benchmark.yaml --id n --reuse s',
    'archive create s --out bag',
    'archive extract bag --out back',
  ])
    await study.exgen(command);
  for (const run of ['.exgen/runs/n', 'back/.exgen/runs/s'])
    expect(await withheld(join(study.folder, run))).toEqual(['candidates']);
  const { folder } = await release(study.run);
  expect(await withheld(study.run, { publishCandidates: true })).toEqual([]);
  expect(await withheld(study.run)).toEqual([]);
  // As one that version 1 made, of which the run knows nothing.
  write(folder, { '.DS_Store': '', 'candidates/Icon\r': '' });
  expect(verifyRelease(folder).problems).toEqual([]);
  expect(await withheld(study.run, { replace: true }, folder)).toEqual(['candidates']);
  expect(await withheld(study.run)).toEqual(['candidates']);
});

test('a dataset that was restricted stays so until the config says public', async () => {
  const study = makeStudy({ s: DELIVER });
  await study.exgen('run benchmark.yaml --set dataset.visibility=restricted');
  expect((await study.exgen('run benchmark.yaml --id n --reuse s')).stderr).toContain('stays restricted');
  const run = join(study.folder, '.exgen/runs/n');
  expect((await release(run)).cases).toEqual([]);
  await study.exgen('resume n --set dataset.visibility=public');
  expect((await release(run)).cases).toHaveLength(1);
});

test('no digest confirms a short hidden answer, and registration, comparison and reproduction still work', async () => {
  const row = (answer, id = 'q') => ({
    id,
    brief: 'How many?',
    tests: { inputs: [''], outputs: [answer] },
    solution: 'x',
  });
  const evaluator = judge(`const [answer] = request.case.tests.outputs;
    console.log(JSON.stringify({ verdict: answer === '37' ? 'accepted' : 'rejected', fingerprint: answer }))`);
  const study = makeStudy(
    { s: { adapter: 'replay', parameters: { from: './cases.json' } } },
    { task: 'solution', isolation: 'sandbox', cases: [row('37')], evaluators: [evaluator] },
  );
  write(study.folder, { 'e.json': JSON.stringify(evaluator) });
  const plan = await study.json('plan benchmark.yaml --lock');
  expect(plan.cases[0].digest).toBe(digestJson(row('37')));

  const [coAuthor, reviewer] = [scratch(), scratch()];
  for (const folder of [coAuthor, reviewer]) cpSync(study.folder, folder, { recursive: true });
  rmSync(join(reviewer, 'benchmark.salt'));
  expect((await exgen(reviewer, 'run benchmark.yaml')).stderr).toContain('without benchmark.salt');
  for (const command of ['run benchmark.yaml', 'evaluate s']) await exgen(coAuthor, command);
  const run = join(coAuthor, '.exgen/runs/s');
  const { folder, manifest } = await release(run);
  expect(manifest.kind).toBe('confirmatory');
  expect(read(folder, 'registration.json')).toBe(read(study.folder, 'benchmark.lock.json'));
  const guessable = [plan.digest, plan.cases[0].digest, plan.systems[0].digest].map((digest) => digest.slice(7));
  expect(
    holding(folder, [...guessable, Bun.SHA256.hash('37', 'hex'), read(coAuthor, 'benchmark.salt').trim()].join('|')),
  ).toEqual([]);
  expect((await release(run, { includeTests: true })).manifest.kind).toBe('confirmatory');

  const flags = '--dataset cases.json --config e.json';
  expect(JSON.parse((await reproduce(reviewer, folder, flags)).stdout)).toMatchObject({
    result: 'reproduced',
    notes: [expect.stringContaining('unchecked')],
  });
  write(study.folder, { 'cases.json': JSON.stringify([row('38')]) });
  expect((await reproduce(study.folder, folder, flags)).stderr).toContain('do not match their digests');
  expect((await study.exgen('run benchmark.yaml')).stderr).toContain('the case q has changed');

  const sides = [];
  for (const answer of ['37', '38']) {
    write(study.folder, { 'cases.json': JSON.stringify([row(answer), row('1', 'r')]) });
    await study.exgen(`run benchmark.yaml --unregistered --id ${answer}`);
    const own = join(study.folder, '.exgen/runs', answer);
    sides.push([own, (await release(own)).folder]);
  }
  const pair = (before, after) => compareSides({ before: openResults(before), after: openResults(after) }, {}).cases;
  for (const after of sides[1])
    expect(pair(sides[0][1], after)).toMatchObject({ common: ['r'], changed: ['q'], unchecked: [] });
  expect(pair(folder, sides[0][1])).toMatchObject({ common: ['q'], unchecked: ['q'] });
});

test("a choice to withhold that only the run's own release shows holds for any folder and for its archive", async () => {
  const study = makeStudy({ s: DELIVER });
  const withheld = async (...args) => (await release(...args)).manifest.withheld;
  await study.exgen('study benchmark.yaml --withhold-candidates');
  // Version 1 left no note in the run.
  const forget = () => rmSync(join(study.run, 'withhold-candidates'));
  forget();
  expect(await withheld(study.run)).toEqual(['candidates']);
  forget();
  await study.exgen('archive create s --out bag');
  expect(existsSync(join(study.folder, 'bag/data/run/withhold-candidates'))).toBe(true);
  expect(await withheld(study.run, { publishCandidates: true })).toEqual([]);
  expect(await withheld(study.run)).toEqual([]);
});

test('for a key in a brief, the advice is to restrict the case', async () => {
  const study = makeStudy({ s: DELIVER }, { dataset: 'cases.csv' });
  write(study.folder, { 'cases.csv': `id,brief\na,Call it with sk-${'2a90b7f5'.repeat(4)}\n` });
  const { stderr } = await study.exgen('study benchmark.yaml');
  expect(stderr).toMatch(/cases\.jsonl:1: .*visibility: restricted/s);
  expect(stderr).not.toContain('--withhold-candidates');
});
