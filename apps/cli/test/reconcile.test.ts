import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { rehearse } from '@exgen/testing/artemis';
import { DELIVER, makeStudy } from '@exgen/testing/cli';
import { read } from '@exgen/testing/files';
import { expect, onTestFinished, test, vi } from 'vitest';

const command = [process.execPath, join(import.meta.dirname, 'fixtures/traced-adapter.js')];

function tracedStudy(ways, traces) {
  const cases = Object.entries(ways).map(([id, way]) => ({ id, brief: JSON.stringify(way) }));
  return makeStudy({ t: { command, reconcile: true } }, { cases, traces, concurrency: 10 });
}

async function results(study) {
  const rows = await study.json('export s');
  return Object.fromEntries(
    rows.map((row) => [row.case, [row.outcome, row.reconciliation, row.discrepancy].filter(Boolean).join(' | ')]),
  );
}

/** Kills the runner when each of its tries has answered, and waits for its trace. */
async function killInWait(study, ids) {
  const { child, ended } = study.start('run benchmark.yaml');
  const log = join(study.run, 'logs/exgen.log');
  await vi.waitUntil(() => existsSync(log) && read(log).match(/try ended/g)?.length === ids.length, 30_000);
  child.kill('SIGKILL');
  await ended;
}

test('spans of the real SDK reconcile, or fail to, and a release holds the figures and no prompt', async () => {
  const study = tracedStudy(
    {
      json: { via: 'http', copies: 2 },
      zipped: { via: 'http', compression: 'gzip', job: 'j1' },
      protobuf: { compression: 'gzip' },
      under: { job: 'j2', usage: { input_tokens: 4000 } },
      over: { usage: { model_calls: 3 } },
      ids: { telemetry: { response_ids: ['r1', 'other'] } },
      silent: { via: 'nothing' },
      unfinished: { drop: ['job', 'r2'] },
    },
    { wait: '2s' },
  );
  const { stderr } = await study.exgen('run benchmark.yaml');
  expect(stderr).toContain('failed (usage-mismatch): input_tokens: 4,000 reported, 8,100 in the trace');
  expect(stderr).toMatch(/The usage of \w+\.t\.1 is not checked/);
  await study.exgen('evaluate s');
  expect(await results(study)).toEqual({
    json: 'success | match',
    zipped: 'success | match',
    protobuf: 'success | match',
    under: 'failed | mismatch | input_tokens: 4,000 reported, 8,100 in the trace',
    over: 'failed | mismatch | model_calls: 3 reported, 2 in the trace',
    ids: 'failed | mismatch | response_ids: 2 reported, 2 in the trace, 2 on one side only',
    silent: 'success | not_observable',
    unfinished: 'success | not_observable',
  });
  const shown = (await study.exgen('show s ids.t.1')).stdout;
  expect(shown).toContain('Only reported: other. Only in the trace: r2.');
  expect(shown).toContain('cached_input_tokens: 0 reported, not observable');
  expect(shown).toContain('tool_calls: 1 reported, 1 in the trace');

  await study.exgen('release create s --out release');
  expect((await study.exgen('release verify release')).code).toBe(0);
  expect(JSON.parse(read(study.folder, 'release/summary.json')).systems[0]).toMatchObject({
    successes: 5,
    reconciliation: { match: 3, mismatch: 3, not_observable: 2 },
  });
  const saved = [...new Bun.Glob('{release,.exgen}/**/*').scanSync({ cwd: study.folder, dot: true, absolute: true })];
  expect(saved.filter((file) => readFileSync(file).includes('PRIVATE-PROMPT'))).toEqual([]);
  expect(saved.length).toBeGreaterThan(20);
});

test('spans that a killed runner had are not held against the system, and nothing is generated again', async () => {
  const study = tracedStudy({ a: { usage: { model_calls: 3 } } }, { wait: '1m' });
  await killInWait(study, ['a']);
  expect(await study.outcomes()).toEqual({ 'a.t.1': 'interrupted not-reconciled' });
  study.configure({ traces: { wait: '100ms' } });
  await study.exgen('resume s');
  expect(await results(study)).toEqual({ a: 'not_evaluated | not_observable' });
  expect(study.calls()).toEqual(['a.t.1']);
});

test("a collector's file is read after a crash too, by TRACEPARENT and by attribute", async () => {
  const ways = { a: { via: 'held.jsonl' }, b: { via: 'held.jsonl', job: 'j', usage: { output_tokens: 951 } } };
  const study = tracedStudy(ways, { file: 'traces.jsonl', wait: '1m' });
  await killInWait(study, ['a', 'b']);
  appendFileSync(join(study.folder, 'traces.jsonl'), read(study.folder, 'held.jsonl').repeat(2));
  study.configure({ traces: { file: 'traces.jsonl', wait: '100ms' } });
  await study.exgen('resume s');
  expect(await results(study)).toEqual({
    a: 'not_evaluated | match',
    b: 'failed | mismatch | output_tokens: 951 reported, 950 in the trace',
  });
});

test("a server's trace is found by the job id that a built-in adapter names", async () => {
  const free = Bun.serve({ hostname: '127.0.0.1', port: 0, fetch: () => new Response() });
  const { port } = free;
  await free.stop(true);
  const study = await rehearse({ server: { traces: `http://127.0.0.1:${port}/v1/traces` }, traces: { listen: port } });
  study.configure({ systems: [{ ...study.config.systems[0], reconcile: true }] });
  await study.exgen('run benchmark.yaml');
  const { figures } = (await study.json('show s a.h.1')).tries[0].reconciliation;
  expect(Object.fromEntries(figures.map(({ figure, status }) => [figure, status]))).toMatchObject({
    model_calls: 'match',
    input_tokens: 'match',
    output_tokens: 'match',
    models: 'match',
    response_ids: 'match',
  });
});

test('a receiver that cannot listen stops the run before any try', async () => {
  const other = Bun.serve({ hostname: '127.0.0.1', port: 0, fetch: () => new Response() });
  onTestFinished(() => other.stop(true));
  const study = tracedStudy({ a: {} }, { listen: other.port });
  const { code, stderr } = await study.exgen('run benchmark.yaml');
  expect([code, study.calls()]).toEqual([3, []]);
  expect(stderr).toContain(`Traces cannot be received at ${other.port}`);
});

test('only reconcile enters the digest, and a finished run takes rates later', async () => {
  const study = makeStudy({
    t: `deliver; say completed '"model":"m","usage":{"input_tokens":2,"output_tokens":1}'`,
    u: DELIVER,
  });
  await study.exgen('run benchmark.yaml');
  expect(Object.keys((await study.json('export s'))[0]).slice(-5)).toEqual([
    'truncated',
    'labels',
    'verdicts',
    'checks',
    'metrics',
  ]);
  const [t, u] = study.config.systems;
  const pricing = { models: { m: { input: 1e6, output: 1e6 } } };
  study.configure({ systems: [{ ...t, reconcile: false }, u], traces: { wait: '1s' }, pricing });
  expect((await study.exgen('resume s')).code).toBe(0);
  expect((await study.json('export s')).map((row) => row.reference_cost_high)).toEqual([3, null]);
  study.configure({ systems: [{ ...t, reconcile: true }, u] });
  expect((await study.exgen('resume s')).stderr).toContain('the system t changed (reconcile)');
});
