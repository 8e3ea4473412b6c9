import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { Ledger } from '@exgen/ledger';
import { createRelease } from '@exgen/release';
import { DELIVER, makeStudy } from '@exgen/testing/cli';
import { corpusFiles, KEYWORD_EVALUATOR } from '@exgen/testing/corpus';
import { read, readAll, renewSums, within, write } from '@exgen/testing/files';
import { expect, test } from 'vitest';

const PROGRAM = { id: 'e', command: ['sh', 'e.sh'] };

function studyWith(evaluator) {
  const study = makeStudy({ s: DELIVER }, { evaluators: [evaluator] });
  write(study.folder, { ...within('c', corpusFiles()), ...KEYWORD_EVALUATOR });
  return study;
}

test('a study carries the calibration into its release and site, with what differs', async () => {
  const study = studyWith(PROGRAM);
  write(study.folder, { tools: '{"lint":"1","same":"1","unused":"1"}' });
  await study.exgen('calibrate c --config e.yaml --out c.json');
  write(study.folder, { tools: '{"lint":"2","same":"1","new":"3"}' });
  const { code, stdout } = await study.exgen('study benchmark.yaml --calibration c.json');
  const [release, site] = ['releases', 'sites'].map((kind) => join(study.folder, '.exgen', kind, 's'));
  expect(code).toBe(0);
  expect(read(release, 'calibration.json')).toBe(read(study.folder, 'c.json'));
  expect(read(site, 'data/calibration.json')).toBe(read(study.folder, 'c.json'));
  expect(JSON.parse(read(release, 'release.json')).calibration.differences).toEqual([
    { name: 'lint', calibration: '1', run: '2' },
    { name: 'new', calibration: null, run: '3' },
  ]);
  for (const text of [stdout, read(site, 'index.html')])
    expect(text).toContain('accepted 1 of 3 broken items and rejected 1 of 2 sound ones in the part dev');
  for (const text of [stdout, read(site, 'method.html')])
    expect(text).toMatch(/measured with lint 1, and this run used lint 2.*could not judge 1 item/s);

  const original = readAll(release);
  const blamed = async (file, from, to) => {
    if (from) write(release, { [file]: read(release, file).replace(from, to) });
    else rmSync(join(release, file));
    renewSums(release);
    const { problems } = await study.json('release verify .exgen/releases/s');
    write(release, { [file]: Buffer.from(original[file], 'latin1') });
    return problems.map((problem) => problem.file);
  };
  expect([
    await blamed('calibration.json', '"wrong": 1', '"wrong": 0'),
    await blamed('calibration.json', '"verdict": "accepted"', '"verdict": "rejected"'),
    await blamed('calibration.json', '"id": "e"', '"id": "other"'),
    await blamed('calibration.json'),
    await blamed('release.json', /"differences": \[[^\]]*\]/, '"differences": []'),
  ]).toEqual([['calibration.json'], ['calibration.json'], ['calibration.json'], ['release.json'], ['release.json']]);
});

test('the calibration of another evaluator, or an edited one, is refused before anything is generated', async () => {
  const study = studyWith(PROGRAM);
  await study.exgen('calibrate c --config e.yaml --out c.json');
  const calibration = JSON.parse(read(study.folder, 'c.json'));
  const evaluator = { ...calibration.evaluator, evaluator: { name: 'bundle', version: '1' }, parameters: { a: 1 } };
  write(study.folder, {
    'edited.json': JSON.stringify({ ...calibration, items: calibration.items.slice(1) }),
    'bundle.json': JSON.stringify({ ...calibration, evaluator }),
    'e.sh': `${KEYWORD_EVALUATOR['e.sh']}# changed`,
  });
  const refusal = async (file) => {
    const { code, stderr } = await study.exgen(`study benchmark.yaml --calibration ${file}`);
    return `${code} ${stderr}`;
  };
  expect(await refusal('c.json')).toMatch(/^2 .*c.json: It is of another form of e/);
  expect(await refusal('edited.json')).toMatch(/^2 .*summary.overall.items does not follow from its items/);
  expect(await refusal('bundle.json')).toMatch(/^2 .*of the built-in bundle \(version 1\), and .* is the program e/);
  study.configure({ evaluators: [{ id: 'bundle', evaluator: 'bundle' }] });
  expect(await refusal('bundle.json')).toMatch(/^2 .*other parameters .*: a\./);
  expect(existsSync(study.run)).toBe(false);
});

test("the shipped calibration is taken only if it fits, whatever the evaluator's id", async () => {
  const study = studyWith({ id: 'renamed', evaluator: 'bundle' });
  const [{ stdout }] = await Promise.all([
    study.exgen('study benchmark.yaml'),
    study.exgen('calibrate c --evaluator bundle --out bundle.json'),
    study.exgen('calibrate c --config e.yaml --out e.json'),
  ]);
  for (const text of [stdout, read(study.folder, '.exgen/sites/s/index.html')])
    expect(text).toContain('This release has no calibration of the evaluator renamed');
  using ledger = new Ledger(study.run);
  const carried = async (name) => {
    const fallbackCalibrations = [join(study.folder, `${name}.json`)];
    return (await createRelease(ledger, join(study.folder, `r-${name}`), { fallbackCalibrations })).manifest
      .calibration;
  };
  expect([await carried('bundle'), await carried('e'), await carried('absent')]).toEqual([
    { corpus: 'tiny', differences: [{ name: 'isolation', calibration: 'sandbox', run: 'none' }] },
    null,
    null,
  ]);
});

test('fingerprints count repeats, and they and the whole of a finding reach the release and the site', async () => {
  const finding = {
    message: 'A mutant survives.',
    file: 'solution/double.js',
    line: 1,
    end_line: 3,
    category: 'at /home/PRIVATE/kind',
    related: [{ file: 'starter/double.js', line: 2, extra: 'PRIVATE' }, { file: '/home/PRIVATE/x.js' }],
    diff: '@@ -2 +2 @@\n-  return 2 * n;\n+  return <b>0; // /home/PRIVATE/y\n',
  };
  const answer = {
    verdict: 'accepted',
    fingerprint: 'return 2 * v0',
    checks: [{ id: 'c', status: 'warn', findings: [finding] }],
  };
  const study = makeStudy(
    { s: 'deliver; echo "// $id" >> "$out/solution/double.js"; say completed' },
    { cases: ['a', 'b'], evaluators: [PROGRAM] },
  );
  write(study.folder, { 'e.sh': 'cat answer.json', 'answer.json': JSON.stringify(answer) });
  expect((await study.json('study benchmark.yaml')).summary.systems[0].repeated_candidates).toBe(2);
  const release = readAll(join(study.folder, '.exgen/releases/s'));
  const page = read(study.folder, '.exgen/sites/s/attempts/a.s.1.html');
  expect(JSON.parse(release['evaluations.jsonl'].split('\n')[0]).checks[0].findings).toEqual([
    {
      ...finding,
      category: 'at .../kind',
      related: [
        { file: 'starter/double.js', line: 2 },
        { file: '.../x.js', line: null },
      ],
      diff: '@@ -2 +2 @@\n-  return 2 * n;\n+  return <b>0; // .../y\n',
    },
  ]);
  for (const text of [release['attempts.jsonl'], release['attempts.csv'], page])
    expect(text).toContain('return 2 * v0');
  expect(page).toMatch(
    /solution\/double.js:1-3<.*href="#f2-2">starter\/double.js:2<.*class="added">\+ {2}return <mark>&lt;b&gt;0/s,
  );

  await study.exgen('release create s --out bare --withhold-candidates');
  expect(JSON.stringify(readAll(join(study.folder, 'bare')))).not.toContain('return 2');
  expect(JSON.parse(read(study.folder, 'bare/summary.json')).systems[0].repeated_candidates).toBe(2);
});
