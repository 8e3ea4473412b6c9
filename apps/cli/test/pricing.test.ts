import { makeStudy } from '@exgen/testing/cli';
import { read, write } from '@exgen/testing/files';
import { expect, test } from 'vitest';

const reporting = (model, usage) =>
  `case $id in a.*) deliver; ending=completed;; *) ending=failed;; esac; say $ending '"model":"${model}","usage":${JSON.stringify(usage)}'`;

test('reference cost stands beside billed cost, decides no limit, stays frozen, and is verified', async () => {
  const tokens = { input_tokens: 1_000_000, cached_input_tokens: 400_000, output_tokens: 100_000, cost: 0.25 };
  const own = { input: 10, cached_input: 1, output: 20 };
  const study = makeStudy(
    {
      listed: reporting('gpt-4o', tokens),
      local: reporting('/models/mine.gguf', tokens),
      odd: reporting('odd', tokens),
    },
    { cases: ['a', 'b'], limits: { cost: 1 }, pricing: { date: '2025-01-15', models: { '/models/mine.gguf': own } } },
  );
  expect((await study.exgen('run benchmark.yaml')).stderr).toContain('No public rates are known for odd');
  await study.exgen('evaluate s');
  const perSuccess = async () =>
    (await study.json('report s')).systems.map((each) => [
      each.billed_cost.per_success.high,
      each.reference_cost?.per_success.high,
    ]);
  // Two tries for one success. gpt-4o: 0.6 × 2.5 + 0.4 × 1.25 + 0.1 × 10 = 3. The table: 6 + 0.4 + 2 = 8.4.
  const frozen = [
    [0.5, 6],
    [0.5, 16.8],
    [0.5, undefined],
  ];
  expect(await perSuccess()).toEqual(frozen);
  const { stdout } = await study.exgen('report s');
  expect(stdout).toMatch(/^odd +0\.5 +0\.5 +unknown +unknown$/m);
  expect(stdout).toContain('gpt-4o, in USD per million tokens on 2025-01-15');

  study.configure({ pricing: { date: '2025-01-15', models: { '/models/mine.gguf': { ...own, output: 30 } } } });
  expect((await study.exgen('resume s')).stderr).toContain('keeps the rates that it froze');
  expect(await perSuccess()).toEqual(frozen);
  await study.exgen('evaluate s --amend');
  await study.exgen('release create s --out release');
  const manifest = read(study.folder, 'release/release.json');
  expect(manifest).toContain('the reference rates of mine.gguf changed');
  expect(manifest).not.toContain('/models');
  expect(JSON.parse(read(study.folder, 'release/summary.json')).systems[1].reference_cost.high).toBe(18.8);
  expect((await study.exgen('release verify release')).code).toBe(0);

  const edited = manifest.replace('"output": 30', '"output": 3');
  const sum = (text) => Bun.SHA256.hash(text, 'hex');
  const sums = read(study.folder, 'release/SHA256SUMS').replace(sum(manifest), sum(edited));
  write(study.folder, { 'release/release.json': edited, 'release/SHA256SUMS': sums });
  const verified = await study.exgen('release verify release');
  expect(verified.code).toBe(1);
  expect(verified.stdout + verified.stderr).toContain('reference_cost.low does not follow');
});
