import { existsSync } from 'node:fs';
import { DELIVER, makeStudy } from '@exgen/testing/cli';
import { read, write } from '@exgen/testing/files';
import { expect, test } from 'vitest';

const LOCK = 'benchmark.lock.json';

async function registered(systems = { mine: DELIVER }, settings = {}) {
  const study = makeStudy(systems, { cases: ['a', 'b'], isolation: 'sandbox', ...settings });
  const locked = await study.exgen('plan benchmark.yaml --lock');
  const release = (id = 's') => study.json(`release create ${id} --out r --replace`);
  const unmet = async (id) => (await release(id)).unmet.map(({ condition }) => condition);
  const editLock = (edit) =>
    write(study.folder, { [LOCK]: JSON.stringify(edit(JSON.parse(read(study.folder, LOCK)))) });
  return { ...study, locked, release, unmet, editLock };
}

test('a release is confirmatory once every condition is met, and no longer after an amendment', async () => {
  const study = await registered({
    mine: `if [ -e up ]; then ${DELIVER}; else say infrastructure_error '"halt":true'; fi`,
  });
  expect(study.locked.stderr).toContain('proves nothing');
  const lock = read(study.folder, LOCK);
  await study.exgen('plan benchmark.yaml --lock');
  await study.exgen('run benchmark.yaml');
  expect(await study.unmet()).toEqual(['outcomes']);
  study.touch('up');
  await study.exgen('resume s');
  expect(await study.unmet()).toEqual(['evaluations']);
  await study.exgen('evaluate s');
  expect(await study.release()).toMatchObject({ kind: 'confirmatory', unmet: [] });
  expect(read(study.folder, 'r/registration.json')).toBe(lock);
  expect(await study.json(`release verify r --registration ${LOCK}`)).toMatchObject({ ok: true, kind: 'confirmatory' });
  study.editLock((other) => ({ ...other, seed: 2 }));
  expect((await study.json(`release verify r --registration ${LOCK}`)).problems).toMatchObject([
    { file: 'registration.json' },
  ]);
  study.configure({ analysis: { confidence: 0.9 } });
  await study.exgen('evaluate s --amend');
  expect((await study.exgen('release create s --out r --replace')).stdout).toMatch(
    /exploratory.*registration: .*confidence is 0.9, and was registered as 0.95.*amendments: /s,
  );
});

test('a run beside a registration refuses each difference by name, before anything is made', async () => {
  const study = await registered({ mine: DELIVER, other: DELIVER });
  const refusals = {
    '--set repetitions=2': 'repetitions is 2, and was registered as 1',
    '--set limits.cost=1': 'limits.cost is 1, and was registered as not set',
    '--set systems.mine.version=2': 'the system mine has the version 2',
    '--set evaluators.bundle.id=b': 'the evaluator b is not registered',
    '--cases a': 'the registered case b is left out',
    '--isolation none': 'isolation is "none"',
  };
  const ends = await Promise.all(Object.keys(refusals).map((flags) => study.exgen(`run benchmark.yaml ${flags}`)));
  expect(ends).toMatchObject(
    Object.values(refusals).map((text) => ({ code: 2, stderr: expect.stringContaining(text) })),
  );
  write(study.folder, { 'other.sh': `${read(study.folder, 'other.sh')}# tuned\n` });
  for (const command of ['study benchmark.yaml', 'plan benchmark.yaml --lock'])
    expect(await study.exgen(command)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('the system other has changed'),
    });
  expect([study.calls(), existsSync(study.run)]).toEqual([[], false]);
  await study.exgen('run benchmark.yaml --unregistered --isolation none');
  expect(await study.unmet()).toEqual(['registration', 'evaluations', 'sandbox']);
});

test('attempts from before the registration keep a release exploratory, and saying otherwise does not verify', async () => {
  const study = makeStudy({ mine: DELIVER }, { isolation: 'sandbox' });
  for (const command of [
    'run benchmark.yaml',
    'plan benchmark.yaml --lock',
    'run benchmark.yaml --id n --reuse s',
    'evaluate n',
  ])
    await study.exgen(command);
  expect((await study.json('release create n --out r')).unmet).toEqual([
    { condition: 'registration', message: expect.stringContaining('1 try started before the registration') },
  ]);
  const honest = read(study.folder, 'r/release.json');
  const forged = JSON.stringify({ ...JSON.parse(honest), kind: 'confirmatory', unmet: [] });
  const [before, after] = [honest, forged].map((text) => Bun.SHA256.hash(text, 'hex'));
  write(study.folder, {
    'r/release.json': forged,
    'r/SHA256SUMS': read(study.folder, 'r/SHA256SUMS').replace(before, after),
  });
  expect((await study.json('release verify r')).problems).toContainEqual({
    file: 'release.json',
    message: 'It says confirmatory, and its contents make it exploratory.',
  });
});

test('a copy of an amended run is not confirmatory', async () => {
  const study = await registered();
  for (const command of ['run benchmark.yaml', 'evaluate s']) await study.exgen(command);
  for (const confidence of [0.9, 0.95]) await study.exgen(`evaluate s --amend --set analysis.confidence=${confidence}`);
  await study.exgen('run benchmark.yaml --id n --reuse s');
  expect((await study.release('n')).unmet).toEqual([
    { condition: 'amendments', message: expect.stringContaining('grew from s, which was amended') },
  ]);
});

test('a registration holds no local path, and the release carries it as it was registered', async () => {
  const evaluators = [{ id: 'bundle', evaluator: 'bundle', version: '/home/ada/build/2' }];
  const study = await registered({ mine: { script: DELIVER, version: '/opt/mine/2' } }, { evaluators });
  for (const command of ['run benchmark.yaml', 'evaluate s', 'release create s --out r']) await study.exgen(command);
  expect(read(study.folder, LOCK)).not.toContain('/home/ada');
  expect(await study.json(`release verify r --registration ${LOCK}`)).toMatchObject({ ok: true, kind: 'confirmatory' });
});

test('a dataset that is restricted after its registration is released without the plain digests of that', async () => {
  const study = await registered();
  await study.exgen('run benchmark.yaml --set dataset.visibility=restricted');
  expect((await study.exgen('release create s --out r')).stderr).toContain('a plain digest of each case');
  expect(JSON.parse(read(study.folder, 'r/registration.json'))).toMatchObject({
    plan_digest: null,
    cases: [{ digest: null }, { digest: null }],
  });
  expect(await study.json(`release verify r --registration ${LOCK}`)).toMatchObject({ ok: true });
});

test('the tools are registered, and others are refused before the first verdict', async () => {
  const cases = [{ id: 'a', brief: 'A', language: 'javascript' }];
  const study = await registered({ mine: DELIVER }, { cases, evaluators: [{ id: 'checks', evaluator: 'checks' }] });
  expect(JSON.parse(read(study.folder, LOCK)).evaluators[0].toolchains).toEqual({ bun: Bun.version });
  study.editLock((lock) => ({ ...lock, evaluators: [{ ...lock.evaluators[0], toolchains: { bun: '0.1' } }] }));
  const stderr = expect.stringContaining(`checks has bun ${Bun.version}, and was registered with 0.1`);
  expect(await study.exgen('study benchmark.yaml')).toMatchObject({ code: 2, stderr });
  expect(await study.exgen('run benchmark.yaml')).toMatchObject({ code: 0, stderr });
  expect(await study.exgen('evaluate s')).toMatchObject({ code: 2, stderr });
});

test('the registration of a restricted dataset shows no case, and still notices a changed one', async () => {
  const study = await registered(undefined, { dataset: { path: 'cases.json', visibility: 'restricted' } });
  const { digest, cases } = await study.json('plan benchmark.yaml');
  for (const plain of [digest, ...cases.map((each) => each.digest)])
    expect(read(study.folder, LOCK)).not.toContain(plain);
  for (const command of ['run benchmark.yaml', 'evaluate s']) await study.exgen(command);
  expect([(await study.release()).kind, (await study.exgen('release verify r')).code]).toEqual(['confirmatory', 0]);
  write(study.folder, { 'cases.json': read(study.folder, 'cases.json').replace('Brief a', 'Easier') });
  expect((await study.exgen('run benchmark.yaml --id n')).stderr).toContain('the case a has changed');
});
