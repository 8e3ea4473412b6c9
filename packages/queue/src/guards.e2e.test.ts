import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describeEnvironment, Ledger } from '@exgen/ledger';
import { planBuiltInEvaluator } from '@exgen/planner';
import { runResults } from '@exgen/results';
import { BUILT_INS, startRun } from '@exgen/study';
import { DELIVER, makeStudy } from '@exgen/testing/cli';
import { redisServer } from '@exgen/testing/redis';
import { expect, onTestFinished, test } from 'vitest';
import { openQueue } from './index.ts';
import { requirementsFor } from './jobs.ts';
import { findProgram, readCatalogue } from './worker/catalogue.ts';
import { serveQueues } from './worker/serve.ts';

test('a worker without a config takes a built-in evaluator only with its defaults, its tools and permission to run unsandboxed', async () => {
  const requirements = requirementsFor(planBuiltInEvaluator('checks', BUILT_INS), 'none');
  await expect(findProgram([], requirements, 'sandbox')).rejects.toThrow('start the worker with --isolation none');
  expect((await findProgram([], { ...requirements, toolchains: { bun: Bun.version } }, 'none')).program.id).toBe(
    'checks',
  );
  await expect(findProgram([], { ...requirements, toolchains: { bun: '0.1.0' } }, 'none')).rejects.toThrow(
    `It has bun ${Bun.version}, and the run is evaluated with 0.1.0.`,
  );

  const { folder } = makeStudy(
    { one: DELIVER },
    { evaluators: [{ id: 'checks', evaluator: 'checks', parameters: { memory_mb: 2048 } }] },
  );
  const catalogue = readCatalogue([join(folder, 'benchmark.yaml')], {});
  const own = requirementsFor(catalogue[1].program, 'none');
  await expect(findProgram([], own, 'none')).rejects.toThrow('It was given no config with the evaluator checks.');
  expect(await findProgram(catalogue, own, 'sandbox')).toBe(catalogue[1]);
});

test('the coordinator refuses odd files from a worker, and pauses an attempt that never gets a valid result', async (context) => {
  const { url } = await redisServer(context);
  const outputs = {
    up: [['../escaped', '']],
    dot: [['./a', '']],
    clash: [
      ['a', ''],
      ['a/b', ''],
    ],
    nonsense: 7,
  };
  const study = makeStudy({ one: DELIVER }, { cases: Object.keys(outputs), retries: 0 });
  const before = process.cwd();
  process.chdir(study.folder);
  onTestFinished(() => process.chdir(before));

  const stopper = new AbortController();
  const stop = { drain: stopper.signal, cancel: stopper.signal };
  const reporter = { begin() {}, item() {}, running() {}, warn() {}, end() {} };
  const call = { fault: null, detail: null, response: { status: 'completed' }, wall_time_ms: 1, log: '' };
  const workplace = { environment: await describeEnvironment('generate'), folders: [] };
  const accept =
    async () =>
    async ({ data: { request } }) => ({
      worker: 'faulty',
      call,
      workplace,
      state: [],
      output: outputs[request.case.id],
    });
  const serving = serveQueues({ url, name: 'faulty', concurrency: 4, stop, reporter, accept });
  onTestFinished(() => Promise.all([stopper.abort(), serving]));

  await using controls = await openQueue({ queue: url }, { stop, reporter });
  expect(await startRun('benchmark.yaml', {}, controls)).toMatchObject({
    state: 'paused',
    reasons: [expect.stringMatching(/^5 tries in a row lost their worker.*nonsense\.one\.1\.$/)],
  });
  expect(runResults('s').attempts.find((row) => row.case === 'nonsense')).toMatchObject({
    outcome: 'interrupted',
    tries: 5,
  });
  using ledger = new Ledger(study.run);
  expect(['up', 'dot', 'clash'].map((id) => ledger.tries().get(`${id}.one.1`)[0].candidate.refusal)).toEqual([
    '../escaped leads outside its folder.',
    '"./a" is not the relative path of a file.',
    'a is both a file and a folder.',
  ]);
  expect(existsSync(join(study.run, 'attempts/up.one.1/try-1/escaped'))).toBe(false);
});
