import { cpSync, existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { Ledger } from '@exgen/ledger';
import { createRelease, verifyRelease } from '@exgen/release';
import { DELIVER, makeStudy } from '@exgen/testing/cli';
import { read, readAll, renewSums, scratch, write } from '@exgen/testing/files';
import { expect, test } from 'vitest';

const LEAKY = join(import.meta.dirname, 'fixtures/leaky.js');
const [SECRET, BRIEF] = ['sk-hunter2hunter2', 'Zebrafish'];
const LOCAL = /lovelace|exgen t\S+st-|\.exgen\/runs/;

async function release(run, options = {}) {
  using ledger = new Ledger(run);
  const folder = join(scratch(), 'release');
  const created = await createRelease(ledger, folder, options);
  expect(verifyRelease(folder).problems).toEqual([]);
  return { ...created, folder, files: readAll(folder) };
}

/** The files whose name or content matches. */
const holding = (files, pattern) =>
  Object.keys(files).filter((path) => new RegExp(pattern).test(`${path}\n${files[path]}`));

async function leakyStudy(visibility) {
  const program = (role) => ({ command: [process.execPath, LEAKY, role], env: ['LEAKY_KEY'] });
  const model = `[masked LEAKY_KEY] /home/lovelace/work ${BRIEF}`;
  const rates = (input) => ({ pricing: { models: { [model]: { input, output: 1 } } } });
  const study = makeStudy(
    Object.fromEntries(['loud', 'pathless', 'failing', 'crashing'].map((id) => [id, program(id)])),
    {
      cases: [{ id: 'a', brief: BRIEF }],
      dataset: { path: 'cases.json', visibility },
      evaluators: [{ id: 'e', ...program('evaluator') }],
      ...rates(1),
    },
  );
  await study.exgen('run benchmark.yaml', { LEAKY_KEY: SECRET });
  study.configure({ ...rates(2), analysis: { confidence: 0.9 } });
  const { code, stderr } = await study.exgen('study benchmark.yaml --amend', { LEAKY_KEY: SECRET });
  expect(code, stderr).toBe(0);
  const [files, site] = ['releases', 'sites'].map((kind) => readAll(join(study.folder, '.exgen', kind, 's')));
  const manifest = JSON.parse(files['release.json']);
  // Everything that was planted has arrived in the run, and in all that the release is derived from.
  expect(read(study.run, 'ledger.sqlite')).toContain(`the reference rates of ${model} changed`);
  expect(manifest.amendments).toHaveLength(3);
  expect(JSON.parse(files['summary.json']).systems.map(({ outcomes }) => outcomes.rejected)).toEqual([1, 1, 0, 0]);
  return { study, stderr, files, site, manifest };
}

test('of a sealed dataset, no secret, path or brief reaches the release or the site, nor a digest that confirms one', async () => {
  const { study, stderr, files, site, manifest } = await leakyStudy('sealed');
  for (const published of [files, site])
    for (const planted of [SECRET, LOCAL, BRIEF, 'Doubling']) expect(holding(published, planted)).toEqual([]);
  expect(stderr).toContain('public_names');
  expect(manifest).toMatchObject({ salted: true, withheld: ['briefs', 'candidates', 'messages'] });

  using ledger = new Ledger(study.run);
  const { plan, tries, amendments, evaluations } = ledger.records();
  const digests = [
    plan.digest,
    Bun.SHA256.hash(`{"brief":"${BRIEF}","id":"a"}`, 'hex'),
    ...amendments.map((each) => each.previous_plan_digest),
    ...[...tries.values()].flatMap(([{ candidate }]) => candidate?.digest ?? []),
    ...evaluations.map(({ response }) => Bun.SHA256.hash(response.fingerprint, 'hex')),
  ].map((digest) => digest.slice(-64));
  expect(plan.cases[0].digest).toBe(`sha256:${digests[1]}`);
  expect(holding({ ...files, ...site }, digests.join('|'))).toEqual([]);
  await expect(release(study.run, { includeTests: true })).rejects.toThrow('sealed');

  // An auditor, who has the run in another place.
  const copy = join(scratch(), 'copy');
  cpSync(study.run, copy, { recursive: true });
  expect((await release(copy)).files).toEqual(files);
});

test('of a public dataset, no secret or path does, and a candidate with a path is withheld whole', async () => {
  const { study, stderr, files, site, manifest } = await leakyStudy('public');
  for (const published of [files, site])
    for (const planted of [SECRET, LOCAL]) expect(holding(published, planted)).toEqual([]);
  expect(files['evaluations.jsonl']).toContain(`[masked LEAKY_KEY] .../work ${BRIEF}`);
  expect(stderr).toMatch(/withholds the candidate of 1 attempt.*a\.loud\.1/);
  const [loud, pathless] = files['attempts.jsonl'].split('\n', 2).map((line) => JSON.parse(line).candidate_digest);
  expect(manifest.withheld_candidates).toEqual([loud]);
  expect([loud, pathless].map((digest) => `candidates/${digest.slice(7)}/statement.md` in files)).toEqual([
    false,
    true,
  ]);

  const copy = join(scratch(), 'copy');
  cpSync(study.run, copy, { recursive: true });
  const again = await release(copy);
  expect(again.files).toEqual(files);
  rmSync(join(again.folder, 'candidates'), { recursive: true });
  renewSums(again.folder);
  expect(verifyRelease(again.folder).problems).toMatchObject([{ file: `candidates/${pathless.slice(7)}` }]);

  expect(holding((await release(copy, { allowPaths: true })).files, 'lovelace')).toContain('SHA256SUMS');
});

test('hidden tests are published only when asked, also where an evaluator quotes them', async () => {
  const judge = `const { tests } = (await Bun.stdin.json()).case, quote = tests.outputs[0];
    console.log(JSON.stringify({
      verdict: 'rejected', fingerprint: quote, metrics: { [quote]: 1, passed: 0 },
      checks: [{ id: quote, status: 'fail' }, { id: 'style', status: 'warn', message: quote, findings: [{ message: quote }] }],
      test_results: [{ test: 1, status: 'failed', time_ms: 1, error: quote }], extracted_code: { file: 'a', text: quote },
    }))`;
  const cases = ['a', 'b'].map((id) => ({ id, brief: 'Echo', tests: { inputs: [''], outputs: [`HIDDEN-${id}`] } }));
  const study = makeStudy(
    { s: 'echo x > "$out/response.md"; say completed' },
    { task: 'solution', cases, evaluators: [{ id: 'e', command: [process.execPath, '-e', judge] }] },
  );
  for (const command of ['run benchmark.yaml', 'evaluate s']) await study.exgen(command);

  const bare = await release(study.run);
  expect(holding(bare.files, 'HIDDEN')).toEqual([]);
  expect(bare.manifest).toMatchObject({ withheld: ['messages', 'private_fields'], needs_private_fields: ['a', 'b'] });
  expect(bare.evaluations[0]).toMatchObject({ checks: [{}, { id: 'style' }], metrics: { passed: 0 } });

  const whole = await release(study.run, { includeTests: true });
  expect([whole.wholeCases, whole.manifest.withheld]).toEqual([cases, []]);
  for (const [file, from] of [
    ['whole-cases.jsonl', 'HIDDEN-a'],
    ['cases.jsonl', 'Echo'],
  ]) {
    write(whole.folder, { [file]: whole.files[file].replace(from, 'Other') });
    renewSums(whole.folder);
    expect(verifyRelease(whole.folder).problems).toMatchObject([{ file }]);
    write(whole.folder, { [file]: whole.files[file] });
  }
});

test('a dataset that became restricted after the run is not released as public, and listed names stay', async () => {
  const study = makeStudy({ s: `deliver; say completed '"model":"small-7b"'`, t: DELIVER });
  await study.exgen('run benchmark.yaml');
  study.configure({ dataset: { path: 'cases.json', visibility: 'restricted' }, public_names: ['small-7b'] });
  expect(await study.exgen('release create s --out r')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('exgen resume s'),
  });
  expect(existsSync(join(study.folder, 'r'))).toBe(false);
  await study.exgen('resume s');
  const { cases, tries, warnings } = await release(study.run);
  expect([cases, tries[0].model, warnings]).toEqual([[], 'small-7b', []]);
});
