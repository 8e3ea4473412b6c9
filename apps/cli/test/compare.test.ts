import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { compareSides } from '@exgen/analysis';
import { RunComparison } from '@exgen/protocol';
import { openResults } from '@exgen/results';
import { DELIVER, makeStudy } from '@exgen/testing/cli';
import { ROOT, read, renewSums, write } from '@exgen/testing/files';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { readDrop } from '../src/commands/compare.ts';

const JUDGE = `
dir=$(sed -n 's/.*"candidate_dir":"\\([^"]*\\)".*/\\1/p')
if [ -e "$dir/slip.txt" ]; then echo '{"verdict":"rejected","checks":[{"id":"tidy","status":"fail","message":"A slip."}]}'
else echo '{"verdict":"accepted"}'; fi`;

function nightlyStudy() {
  const script = `if [ -e down ]; then say infrastructure_error '"halt":true'; exit; fi
[ -e sloppy ] && echo x > "$out/slip.txt"; ${DELIVER}`;
  const study = makeStudy(
    { mine: script },
    { cases: [...'abcdef'], evaluators: [{ id: 'judge', command: ['sh', 'judge.sh'] }] },
  );
  write(study.folder, { 'judge.sh': JUDGE });
  return study;
}

test("the nightly workflow's steps tell a pass, a regression and an outage apart", async () => {
  const study = nightlyStudy();
  const { folder } = study;
  const { steps } = parse(read(ROOT, 'examples/nightly/nightly.yml')).jobs.benchmark;
  write(folder, { 'bin/exgen': `#!/bin/sh\nexec "${process.execPath}" "${ROOT}/apps/cli/src/main.ts" "$@"\n` });
  const step = (id, SHA = '') => {
    write(folder, { 'summary.md': '' });
    const { exitCode, stdout } = Bun.spawnSync(['bash', '-eo', 'pipefail', '-c', steps.find((s) => s.id === id).run], {
      cwd: folder,
      env: { ...process.env, SHA, PATH: `${folder}/bin:${process.env.PATH}`, GITHUB_STEP_SUMMARY: 'summary.md' },
    });
    return { code: exitCode, stdout: stdout.toString(), summary: read(folder, 'summary.md') };
  };
  const newNight = () => Bun.$`rm -r .exgen`.cwd(folder);

  // A commit's hash may look like a number.
  expect(step('study', '1234567').code).toBe(0);
  cpSync(join(folder, steps.find((s) => s.with?.name === 'release').with.path), join(folder, 'baseline'), {
    recursive: true,
  });
  expect(step('gate')).toMatchObject({ code: 0, stdout: '', summary: expect.stringContaining('The gate passed.') });

  await newNight();
  study.touch('sloppy');
  expect(step('study', 'abcdef0').code).toBe(0);
  const regression = step('gate');
  expect(regression).toMatchObject({ code: 1, stdout: expect.stringContaining('title=Regression') });
  expect(regression.summary).toMatch(
    /mine got worse\..*-100\.0 points.*p = 0\.031.*1234567 +6\/6.*abcdef0 +0\/6.*a +1\/1 +0\/1 +now fails tidy: A slip\./s,
  );

  await newNight();
  study.touch('down');
  expect(step('study', 'abcdef1').code).toBe(3);
  expect(step('gate')).toMatchObject({ code: 3, stdout: expect.stringContaining('title=No answer') });
});

test('compare reads real runs and releases: reused attempts, other evaluators, an edited release', async () => {
  const study = nightlyStudy();
  const at = (path) => join(study.folder, path);
  const compare = (before, after) =>
    compareSides({ before: openResults(at(before)), after: openResults(at(`.exgen/runs/${after}`)) }, { maxDrop: 0 });
  for (const args of ['run benchmark.yaml', 'evaluate s', 'release create s --out release'])
    expect((await study.exgen(args)).code).toBe(0);

  expect(openResults(at('release')).summary).toEqual(JSON.parse(read(at('release/summary.json'))));

  await study.exgen('run benchmark.yaml --id grown --reuse s');
  expect(compare('release', 'grown')).toMatchObject({
    pairs: [],
    reused: [{ cases: { length: 6 } }],
    gate: { status: 'incomplete' },
  });
  expect(RunComparison.parse(await study.json('compare release s'))).toMatchObject({
    before: { kind: 'release', run: 's' },
    pairs: [{ difference: 0, p_value: 1 }],
    gate: null,
  });

  write(study.folder, { 'judge.sh': `${JUDGE}\n# edited` });
  await study.exgen('run benchmark.yaml --id edited');
  expect(await study.exgen('compare s edited --fail-on-regression')).toMatchObject({
    code: 2,
    stdout: '',
    stderr: expect.stringContaining('the content of judge.sh changed'),
  });

  write(at('release'), { 'attempts.jsonl': read(at('release/attempts.jsonl')).replace('"success"', '"failed"') });
  renewSums(at('release'));
  expect(() => compare('release', 's')).toThrow(/does not verify:\nattempts.jsonl/);
});

test('--max-drop takes a share or points, and nothing that could be either', () => {
  expect(['0', '0.05', '.05', '5%', '5 %', '0.5%', '57%', '0.7%'].map(readDrop)).toEqual([
    0, 0.05, 0.05, 0.05, 0.05, 0.005, 0.57, 0.007,
  ]);
  expect(() => readDrop('5')).toThrow('write 5% or 0.05');
  for (const text of ['1', '100%', '0,05', '-0.1', '', '%', 'NaN', '0x0', '5pp'])
    expect(() => readDrop(text)).toThrow();
});
