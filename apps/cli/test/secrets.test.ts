import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { DELIVER, exgen, makeStudy } from '@exgen/testing/cli';
import { read, readAll, write } from '@exgen/testing/files';
import { expect, test } from 'vitest';

const MY_KEY = 'made-up/key-0123456789';
const holding = (folder) =>
  Object.entries(readAll(folder)).flatMap(([path, text]) => (/key-0123/.test(text) ? path : []));

/** It saves its key, and pauses. Called again, it delivers only if it finds the file as it left it. */
const SAVES_KEY = `saved="$MY_KEY $(printf %s "$MY_KEY" | base64)"
  if [ ! -e "$state/job" ]; then echo "$saved" > "$state/job"; say infrastructure_error '"halt":true'
  elif [ "$(cat "$state/job")" = "$saved" ]; then ${DELIVER}; else say failed; fi`;

test('a paused run is archived without its key, also where that is not set, and resumes with it', async () => {
  const study = makeStudy({ s: { script: SAVES_KEY, env: ['MY_KEY'] } });
  await study.exgen('run benchmark.yaml', { MY_KEY });
  expect(await study.exgen('archive create s --out bag --include exercise')).toMatchObject({ code: 0 });
  expect(read(study.folder, 'bag/data/run/attempts/a.s.1/state/job')).toMatch(/^\[masked MY_KEY] \[masked MY_KEY in/);
  expect(holding(join(study.folder, 'bag'))).toEqual([]);
  write(study.folder, { 'bag/data/.DS_Store': '' });
  await study.exgen('archive extract bag --out back');
  const back = join(study.folder, 'back');
  expect((await exgen(back, 'resume s', { MY_KEY })).stderr).toContain('completed');
  expect(holding(back)).toEqual([]);
});

test('what a kill left is masked first, and a secret that cannot be masked stops the archive', async () => {
  const study = makeStudy({ s: { script: SAVES_KEY, env: ['MY_KEY'] } });
  await study.exgen('run benchmark.yaml', { MY_KEY });
  rmSync(join(study.run, 'attempts/a.s.1/masked'));
  write(study.run, { 'attempts/a.s.1/state/job': MY_KEY });
  expect(await study.exgen('archive create s --out bag')).toMatchObject({
    code: 3,
    stderr: expect.stringContaining('MY_KEY. Export'),
  });
  expect(await study.exgen('archive create s --out bag', { MY_KEY })).toMatchObject({ code: 0 });
  expect(holding(join(study.folder, 'bag'))).toEqual([]);

  write(study.folder, { 'more/.env': '\nOTHER_TOKEN=abcdefgh\n', 'more/start.sh': `export MY_KEY="${MY_KEY}"` });
  const unset = await study.exgen('archive create s --out b --include more', { MY_KEY: 'another-key-1' });
  expect(unset.stderr).toMatch(/more\/\.env:2: .*more\/start\.sh:1: /s);
  const set = await study.exgen('archive create s --out b --include more --allow-keys', { MY_KEY });
  expect(set.stderr).toContain('more/start.sh:1: It contains the value of MY_KEY');
  expect(unset.stderr + set.stderr).not.toContain(MY_KEY);
  expect(existsSync(join(study.folder, 'b'))).toBe(false);
});

test("an evaluator's secret that is a word is refused before any try, until it is declared harmless", async () => {
  const evaluators = [{ id: 'bundle', evaluator: 'bundle', env: ['DB_PASSWORD'] }];
  const study = makeStudy({ s: DELIVER }, { evaluators });
  const refused = await study.exgen('run benchmark.yaml', { DB_PASSWORD: 'double' });
  expect([refused.code, existsSync(study.run)]).toEqual([2, false]);
  expect(refused.stderr).toContain('EXGEN_NOT_SECRET=DB_PASSWORD');
  await study.exgen('run benchmark.yaml', { DB_PASSWORD: 'double', EXGEN_NOT_SECRET: 'DB_PASSWORD' });
  expect(readAll(join(study.run, 'attempts/a.s.1/try-1/candidate'))).toEqual(readAll(join(study.folder, 'exercise')));
  expect(await study.exgen('evaluate s', { DB_PASSWORD: 'double' })).toMatchObject({ code: 2 });
});

test('a candidate that masking changed is not rejected, and one whose log it changed still is', async () => {
  const leaks = (file) => ({ script: `deliver; echo "$MY_KEY" >> "$out/${file}"; say completed`, env: ['MY_KEY'] });
  const evaluators = [{ id: 'e', command: ['echo', '{"verdict":"rejected"}'] }];
  const study = makeStudy({ code: leaks('solution/a.js'), log: leaks('agent.log') }, { evaluators });
  await study.exgen('run benchmark.yaml', { MY_KEY });
  const { stderr } = await study.exgen('evaluate s', { MY_KEY });
  expect(stderr).toContain('Evaluating again does not restore them');
  expect(stderr).not.toContain('will try them again');
  expect(await study.outcomes()).toEqual({ 'a.code.1': 'evaluator_error', 'a.log.1': 'rejected' });
});

test('a key in the parameters is refused; a run that has one resumes, but is neither archived nor released with it', async () => {
  const script = `deliver; echo "// ${MY_KEY}" >> "$out/statement.md"; say completed`;
  const study = makeStudy({ s: { script, parameters: { api_key: MY_KEY } } });
  const refused = await study.exgen('run benchmark.yaml');
  expect([refused.code, existsSync(study.run)]).toEqual([2, false]);
  await study.exgen('run benchmark.yaml', { EXGEN_NOT_SECRET: 'api_key' });
  for (const command of ['resume s', 'evaluate s']) expect(await study.exgen(command)).toMatchObject({ code: 0 });
  expect((await study.exgen('archive create s --out bag --allow-keys')).stderr).toContain('as api_key of s');
  expect((await study.exgen('release create s --out r')).stderr).toContain('looks like a key (api_key of s)');
  expect(await study.exgen('release create s --out r --withhold-candidates')).toMatchObject({ code: 0 });
  expect([holding(join(study.folder, 'r')), existsSync(join(study.folder, 'bag'))]).toEqual([[], false]);
});
