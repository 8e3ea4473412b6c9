import { Database } from 'bun:sqlite';
import { appendFileSync, cpSync, existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { Ledger } from '@exgen/ledger';
import { createRelease } from '@exgen/release';
import { reproduceRelease } from '@exgen/reproduce';
import { BUILT_INS, evaluateRun } from '@exgen/study';
import { DELIVER, makeStudy } from '@exgen/testing/cli';
import { read, readAll, renewSums, scratch, within, write } from '@exgen/testing/files';
import { modelServer } from '@exgen/testing/model-server';
import { needs } from '@exgen/testing/needs';
import { expect, test, vi } from 'vitest';

const ignore = () => {};
const controls = {
  stop: { drain: new AbortController().signal, cancel: new AbortController().signal },
  reporter: { begin: ignore, item: ignore, running: ignore, warn: ignore, end: ignore },
};

const SLOW = ['no-leak', 'deterministic', 'kills-mutants', 'accepts-rewrites', 'examples-hold', 'consistent'];
const checks = (more = {}) => ({ id: 'checks', evaluator: 'checks', parameters: { skip: SLOW, ...more } });
const BROKEN = `deliver; echo 'export const double = (n) => n;' > "$out/solution/double.js"; say completed`;

async function evaluated(systems, settings, files = {}) {
  const study = makeStudy(systems, settings);
  write(study.folder, files);
  await study.exgen('run benchmark.yaml');
  await evaluateRun(study.run, { kind: 'plan' }, {}, controls);
  const at = (name) => join(study.folder, name);
  return {
    ...study,
    at,
    reproduce: (name, options = {}) => reproduceRelease(at(name), options, controls),
    async release(name, options = {}) {
      using ledger = new Ledger(study.run);
      await createRelease(ledger, at(name), { ...options, builtIns: BUILT_INS.evaluators });
    },
    /** As dishonest authors would, before they release: nothing in such a release is inconsistent. */
    forge(change) {
      using db = new Database(join(study.run, 'ledger.sqlite'));
      db.run(
        `DROP TRIGGER IF EXISTS checksums_DELETE; DELETE FROM checksums; DROP TRIGGER IF EXISTS evaluations_UPDATE; UPDATE evaluations SET ${change}`,
      );
    },
  };
}

const rates = ({ systems }) => systems.map((each) => [each.id, each.published.rate, each.reproduced?.rate]).sort();
const reasons = ({ not_judged }) => [...new Set(not_judged.map(({ reason }) => reason))].join('\n');

test('true verdicts are reproduced, and a false one in a consistent release is found', async (context) => {
  await needs(context, 'sandbox');
  const study = await evaluated({ good: DELIVER, bad: BROKEN }, { cases: ['a', 'b'], evaluators: [checks()] });
  await study.release('true');
  const before = readAll(study.at('true'));
  const confirmed = await study.exgen('release reproduce true');
  expect(confirmed).toMatchObject({ code: 0, stdout: expect.stringContaining('Reproduced: 4 of 4 verdicts the same') });
  expect(confirmed.stdout).toContain('it ran without the sandbox, and in it here');
  expect(readAll(study.at('true'))).toEqual(before);

  study.forge(
    `response = json_set(response, '$.verdict', 'accepted', '$.score', 1, '$.checks[1].status', 'pass') WHERE case_id = 'b'`,
  );
  await study.release('false');
  const found = await study.exgen('release reproduce false');
  expect(found.code).toBe(1);
  expect(found.stdout).toMatch(
    /^b\.bad\.1 .*\n {2}checks: accepted -> rejected\n {2}score: 1 -> .*\n {2}solution-passes: pass -> fail/m,
  );
  expect(found.stdout).toMatch(/^bad +50.0% \(1\/2\) +0.0% \(0\/2\)$/m);
  expect(found.stdout).toContain('Not reproduced: 1 of 4 verdicts different.');

  const part = await study.reproduce('false', { cases: ['a'] });
  expect(part).toMatchObject({ result: 'partial', cases: ['a'], planned_cases: 2, differences: [] });
  expect(part.systems.find(({ id }) => id === 'bad')).toMatchObject({
    published: { successes: 1, planned: 2 },
    published_on_cases: { successes: 0, planned: 1 },
    reproduced: { successes: 0, planned: 1 },
  });
  await expect(study.reproduce('false', { cases: ['c'] })).rejects.toThrow('The release has no case "c".');

  await study.release('withheld', { withholdCandidates: true });
  expect((await study.reproduce('withheld', { sample: 1 })).cases).toHaveLength(1);
  expect(await study.exgen('release reproduce withheld')).toMatchObject({
    code: 3,
    stdout: expect.stringContaining('Cannot be reproduced: 4 of 4 verdicts not judged.'),
  });
  appendFileSync(study.at('true/summary.json'), ' ');
  expect(await study.reproduce('true')).toMatchObject({ result: 'not_verified', problems: [{ file: 'summary.json' }] });
});

test('a release gets no model call, no escape from the sandbox, and no parameter of its choice', async (context) => {
  await needs(context, 'sandbox');
  const server = modelServer(['```js\nexport function double(n) { return n + n; }\n```']);
  const witness = join(scratch(), 'ran-unconfined');
  const probe = `try { require('node:fs').writeFileSync(${JSON.stringify(witness)}, ''); } catch {}`;
  const study = await evaluated(
    { good: DELIVER, bad: BROKEN },
    { evaluators: [checks({ solver: server.parameters })] },
    { 'exercise/tests/probe.test.js': `${probe}\ntest('probe', () => expect(1).toBe(1));\n` },
  );
  await study.release('release');
  expect([existsSync(witness), server.requests.length]).toEqual([true, 6]);
  await Bun.file(witness).delete();
  const naming = (parameters, version = undefined) => {
    cpSync(study.at('release'), study.at('edited'), { recursive: true });
    const manifest = JSON.parse(read(study.at('release/release.json')));
    Object.assign(manifest.identities[0].parameters, parameters);
    if (version) manifest.identities[0].evaluator.version = version;
    write(study.at('edited'), { 'release.json': JSON.stringify(manifest) });
    renewSums(study.at('edited'));
    return study.reproduce('edited');
  };

  const replayed = await naming({ solver: server.parameters }, '0');
  expect([existsSync(witness), server.requests.length]).toEqual([false, 6]);
  expect(replayed).toMatchObject({ result: 'reproduced', evaluators: [{ verdicts: { same: 2 } }] });
  expect(replayed.evaluators[0].departures[0]).toMatch(/^checks was version 0, and is version \d+ here$/);
  expect(rates(replayed)).toEqual([
    ['bad', 0, 0],
    ['good', 1, 1],
  ]);
  expect(reasons(await naming({ python: './mine' }))).toContain('Its parameters do not fit');
  expect(reasons(await naming({ time_limit: '20d' }))).toContain('time_limit is over 5m');

  write(study.folder, { 'mine.yaml': JSON.stringify(checks({ solver: server.parameters })) });
  expect(await study.reproduce('release', { config: [study.at('mine.yaml')] })).toMatchObject({
    result: 'reproduced',
    evaluators: [{ source: 'config', same_digest: true }],
  });
  expect(existsSync(witness)).toBe(false);
});

test('hidden tests come from the release or from the very dataset, and their lack is not a difference', async (context) => {
  await needs(context, 'sandbox');
  const row = { id: 'a', brief: 'Print 1', language: 'javascript', tests: { inputs: ['', ''], outputs: ['1', '2'] } };
  const study = await evaluated(
    { s: `mkdir "$out/solution"; echo 'console.log(1)' > "$out/solution/main.js"; say completed` },
    { task: 'solution', cases: [row], evaluators: [{ id: 'tests', evaluator: 'tests' }] },
  );
  await study.release('release');
  const bare = await study.reproduce('release');
  expect(bare).toMatchObject({ result: 'not_judged', differences: [], systems: [{ reproduced: null, not_judged: 1 }] });
  expect(reasons(bare)).toContain('--dataset');
  expect((await study.reproduce('release', { dataset: study.at('cases.json') })).result).toBe('reproduced');
  write(study.folder, { 'easier.json': JSON.stringify([{ ...row, tests: { inputs: [''], outputs: ['1'] } }]) });
  await expect(study.reproduce('release', { dataset: study.at('easier.json') })).rejects.toThrow(
    'do not match their digests',
  );
  rmSync(study.at('.exgen/salt'));
  expect(reasons(await study.reproduce('release', { dataset: study.at('easier.json') }))).toContain(
    'had 2 tests, and has 1',
  );

  study.forge(`response = json_set(response, '$.score', 0.75, '$.test_results[1].status', 'passed')`);
  await study.release('whole', { includeTests: true });
  expect((await study.reproduce('whole')).differences).toMatchObject([
    {
      attempts: ['a.s.1'],
      verdict: { published: 'rejected', reproduced: 'rejected' },
      score: { published: 0.75, reproduced: 0.5 },
      tests: [{ test: 2, published: 'passed', reproduced: 'failed' }],
    },
  ]);
});

test("a program of the authors' runs only from the user's own config", async () => {
  const style = { id: 'style', command: ['sh', 'style.sh'] };
  const study = await evaluated(
    { s: DELIVER },
    { evaluators: [{ id: 'bundle', evaluator: 'bundle' }, style] },
    { 'style.sh': `echo >> judged; echo '{"verdict":"accepted"}'`, 'style.yaml': JSON.stringify(style) },
  );
  await study.release('release');
  const without = await study.reproduce('release');
  expect([without.result, rates(without), read(study.at('judged'))]).toEqual(['partial', [['s', 1, 1]], '\n']);
  const config = [study.at('style.yaml')];
  expect(await study.reproduce('release', { config })).toMatchObject({
    result: 'reproduced',
    evaluators: [{ id: 'bundle' }, { id: 'style', same_digest: true, departures: [] }],
  });
  write(study.folder, { 'style.sh': `echo '{"verdict":"rejected"}'` });
  expect(await study.reproduce('release', { config })).toMatchObject({
    result: 'differs',
    evaluators: [{}, { same_digest: false, departures: ['its digest is not the published one'] }],
  });
  write(study.folder, { 'style.sh': 'exit 1' });
  expect((await study.reproduce('release', { config })).result).toBe('not_judged');
  write(study.folder, { 'style.yaml': JSON.stringify({ ...style, id: 'styles' }) });
  await expect(study.reproduce('release', { config })).rejects.toThrow('Did you mean "style"?');
});

test('a package that a release names is not fetched, and its lack is not a difference', async (context) => {
  await needs(context, 'sandbox', 'pytest');
  const exercise = {
    'statement.md': '# One\n\nWrite `one()` in `one.py`. It returns 1.\n',
    'exercise.json': '{ "title": "One", "language": "python" }',
    'starter/one.py': 'def one():\n    return 0\n',
    'solution/one.py': 'def one():\n    return 1\n',
    'tests/test_one.py': 'import other_name\nfrom one import one\n\ndef test_one():\n    assert one() == 1\n',
    'tests/requirements.txt': 'exgen-test-package==1\n',
  };
  const program = { 'solution/main.py': 'import other_name\nprint(1)\n' };
  const deliver = { s: 'cp -R own/. "$out"; say completed' };
  const tests = { id: 'tests', evaluator: 'tests', parameters: { python_packages: ['exgen-test-package==1'] } };
  const row = { id: 'a', brief: 'Print 1', language: 'python', tests: { inputs: [''], outputs: ['1'] } };
  const studies = [
    await evaluated(deliver, { evaluators: [checks()] }, within('own', exercise)),
    await evaluated(deliver, { task: 'solution', cases: [row], evaluators: [tests] }, within('own', program)),
  ];
  // Even if fetching were on, pip could reach no index.
  vi.stubEnv('PIP_NO_INDEX', '1');
  vi.stubEnv('EXGEN_OFFLINE', '0');
  context.onTestFinished(() => void vi.unstubAllEnvs());
  for (const study of studies) {
    // The verdict of authors who had the package.
    study.forge(`response = '{"verdict":"accepted","score":1}'`);
    await study.release('release', { includeTests: true });
    const reproduction = await study.reproduce('release');
    expect([reproduction.result, reasons(reproduction)]).toEqual(['not_judged', expect.stringContaining('offline')]);
  }
});

test('withheld demands leave an acceptance open, and do not hide a false one', async (context) => {
  await needs(context, 'sandbox');
  const cases = [{ id: 'a', brief: 'A', demands: { min_tests: 1 } }];
  const study = await evaluated({ good: DELIVER, bad: BROKEN }, { cases, evaluators: [checks()] });
  study.forge(`response = json_set(response, '$.verdict', 'accepted', '$.score', 1, '$.checks[1].status', 'pass')`);
  await study.release('r');
  expect(await study.reproduce('r')).toMatchObject({
    result: 'differs',
    differences: [{ attempts: ['a.bad.1'] }],
    not_judged: [{ attempts: ['a.good.1'], reason: expect.stringMatching(/demands.*--dataset/) }],
  });
});
