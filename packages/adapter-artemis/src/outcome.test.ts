import { writeZip } from '@exgen/files';
import { tree } from '@test/files';
import { expect, test } from 'vitest';
import { Refusal } from './errors.ts';
import { headOf } from './git-head.ts';
import { judgeJob } from './outcome.ts';
import { accountOf, JobStatus } from './status.ts';

const usage = {
  ...{ modelCalls: 2, toolCalls: 1, inputTokens: 80, outputTokens: 9, models: ['b', 'a'] },
  ...{ cachedInputTokens: 0, cachedInputTokensComplete: false, estimatedCostEur: 0.5, estimatedCostEurComplete: true },
  ...{ providerRequestIds: ['r1'], providerRequestIdsComplete: false },
};
const account = (facts) => accountOf(JobStatus.parse({ running: false, usage, ...facts }), 'job');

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

test('the head of a zipped repository is found, whether detached, loose or packed', () => {
  const [old, now] = ['a'.repeat(40), 'b'.repeat(40)];
  const on = { '.git/HEAD': 'ref: refs/heads/x\n', '.git/packed-refs': `${now} refs/heads/y\n${old} refs/heads/x\n` };
  const heads = [{ '.git/HEAD': `${now}\n` }, { ...on, '.git/refs/heads/x': now }, on, { 'a.txt': now }];
  expect(heads.map((files) => headOf(writeZip(tree(files))))).toEqual([now, now, old, undefined]);
});
