import { join } from 'node:path';
import { writeZip } from '@exgen/files';
import { RecoverResponse } from '@exgen/protocol';
import { damaged } from '@exgen/testing/damaged';
import { scratch, tree } from '@exgen/testing/files';
import * as fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { artemisAdapter } from './adapter.ts';
import { explain, Refusal } from './errors.ts';
import { headCommit } from './git-head.ts';
import { judgeJob } from './outcome.ts';
import { startStandIn } from './stand-in/server.ts';
import { JobStatus, usageReport } from './status.ts';

const usage = {
  ...{ modelCalls: 2, toolCalls: 1, inputTokens: 80, outputTokens: 9, models: ['b', 'a'] },
  ...{ cachedInputTokens: 0, cachedInputTokensComplete: false, estimatedCostEur: 0.5, estimatedCostEurComplete: true },
  ...{ providerRequestIds: ['r1'], providerRequestIdsComplete: false },
};
const account = (facts) => usageReport(JobStatus.parse({ running: false, usage, ...facts }), 'job');

test('only true totals are usage', () => {
  const total = { model_calls: 2, input_tokens: 80, output_tokens: 9, cost: 0.5 };
  const attributes = { 'artemis.hyperion.job.id': 'job' };
  const whole = { model: 'a, b', usage: total, telemetry: { attributes, models: ['b', 'a'], tool_calls: 1 } };
  expect(account({ accountingState: 'COMPLETE' })).toEqual(whole);
  expect(account({ accountingComplete: true })).toEqual(whole);
  for (const accountingState of ['INCOMPLETE', 'PENDING', 'NEW', undefined])
    expect(account({ accountingState })).toEqual({ model: 'a, b', usage_at_least: total, telemetry: { attributes } });
});

test.each([
  [{ type: 'ERROR', terminationReason: 'NEW_REASON' }, undefined, 'failed'],
  [{ type: 'DONE', completionStatus: 'NEEDS_REVIEW', terminationReason: 'AGENT_ERROR' }, undefined, 'completed'],
  [{ type: 'DONE', completionStatus: 'SUCCESS' }, 'cancel', 'completed'],
  [{ type: 'CANCELLED' }, undefined, 'infrastructure_error'],
  [{ type: 'CANCELLED', terminationReason: 'CONVERGED' }, 'cancel', 'stopped'],
  [{ type: 'CANCELLED', terminationReason: 'DEADLINE_EXCEEDED' }, 'cancel', 'failed'],
  [{ type: 'ERROR', terminationReason: 'ATTEMPT_CAP_REACHED' }, 'cancel', 'failed'],
  [{ type: 'CANCELLED', terminationReason: 'CANCELLED' }, 'timeout', 'failed'],
])('%j, stopped by %s, is %s', (event, stop, status) => {
  const events = [{ type: 'STARTED' }, event, { type: 'NEW_TYPE', message: 7 }];
  expect(judgeJob(JobStatus.parse({ running: false, events }), stop).response.status).toBe(status);
});

test('an error key is found in the body, its message or the header', () => {
  const keyOf = (body, headers) => new Refusal('GET', new Response(null, { status: 400, headers }), body).key;
  expect(keyOf('{"errorKey":"a","message":"error.b"}')).toBe('a');
  expect(keyOf('{"message":"error.b"}')).toBe('b');
  expect(keyOf('text', { 'X-artemisApp-error': 'error.c' })).toBe('c');
  expect(keyOf('[')).toBeUndefined();
});

test('the head of a zipped repository is found, whether detached, loose or packed', async () => {
  const [old, now] = ['a'.repeat(40), 'b'.repeat(40)];
  const on = { '.git/HEAD': 'ref: refs/heads/x\n', '.git/packed-refs': `${now} refs/heads/y\n${old} refs/heads/x\n` };
  const heads = [{ '.git/HEAD': `${now}\n` }, { ...on, '.git/refs/heads/x': now }, on, { 'a.txt': now }];
  expect(await Promise.all(heads.map((files) => writeZip(tree(files)).then(headCommit)))).toEqual([
    now,
    now,
    old,
    undefined,
  ]);
});

test('a status with any part replaced is refused or judged, and only a job that ended DONE is completed', async () => {
  const events = [{ type: 'STARTED' }, { type: 'ERROR', terminationReason: 'AGENT_ERROR', message: 'No.' }];
  const sound = { running: false, accountingState: 'COMPLETE', usage, events };
  await fc.assert(
    fc.property(
      damaged(sound, ['DONE', 'CANCELLED', 'PROGRESS']),
      fc.constantFrom(undefined, 'cancel', 'timeout'),
      (answer, stop) => {
        const { data } = JobStatus.safeParse(answer);
        const { status } = RecoverResponse.parse({ ...judgeJob(data, stop).response, ...usageReport(data, 'job') });
        expect(status !== 'completed' || answer.events[1].type === 'DONE').toBe(true);
      },
    ),
    { seed: 1, numRuns: 500 },
  );
});

test('any refusal is put in a few words', async () => {
  const sound = { errorKey: 'a', message: 'error.b', title: 'c', fieldErrors: [{ field: 'd' }] };
  const body = fc.oneof(damaged(sound, ['x'.repeat(5000)]).map(JSON.stringify), fc.string());
  await fc.assert(
    fc.property(body, (text) => {
      const words = explain(new Refusal('GET', new Response(null, { status: 400 }), text));
      expect(words).toMatch(/^Artemis answered GET with 400.{0,500}\.$/s);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('a damaged journal halts the system, and Artemis is asked for nothing', async () => {
  const { url, world, stop } = await startStandIn();
  onTestFinished(stop);
  const state_dir = scratch({ 'journal.json': '[{"try":' });
  const request = {
    ...{ operation: 'generate', case: { id: 'a', brief: 'A brief' }, state_dir, output_dir: join(state_dir, 'out') },
    parameters: { base_url: url, course_id: 1 },
  };
  expect(await artemisAdapter.generate(request, {})).toMatchObject({
    status: 'infrastructure_error',
    halt: true,
    message: expect.stringContaining('journal.json is damaged'),
  });
  expect(world.tokens.size).toBe(0);
});
