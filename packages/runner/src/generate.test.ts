import { settleTry } from '@exgen/analysis';
import { DELIVER } from '@exgen/testing/cli';
import { NO_BUILT_INS, openRun, testControls } from '@exgen/testing/runs';
import { expect, test } from 'vitest';
import { generate, jobFile } from './index.ts';

const go = ({ ledger, planned }, controls = {}, options = {}) =>
  generate(ledger, planned, NO_BUILT_INS, options, { ...testControls(), ...controls });
const statuses = ({ ledger }) =>
  Object.fromEntries(
    [...ledger.tries()].map(([id, tries]) => [id, tries.map((each) => settleTry(each, {}).status).join()]),
  );

test('every attempt gets one try, whatever the system answers, and a second call makes none', async () => {
  const run = await openRun({ good: DELIVER, bad: 'exit 1', shy: 'say abstained', half: 'say completed' });
  expect([(await go(run)).state, (await go(run)).state, run.calls().length]).toEqual(['finished', 'finished', 4]);
  expect(statuses(run)).toEqual({
    'a.good.1': 'completed',
    'a.bad.1': 'failed',
    'a.shy.1': 'abstained',
    'a.half.1': 'incomplete',
  });
});

test('a try that a dead runner left open is recovered where the system can, and made again where not', async () => {
  const run = await openRun({ plain: DELIVER, durable: { script: DELIVER, supports: ['recover'] } });
  for (const { id } of run.planned.plan.attempts) await run.ledger.startTry(id, 1);
  await go(run);
  expect(statuses(run)).toEqual({ 'a.plain.1': 'interrupted,completed', 'a.durable.1': 'completed' });
  expect(run.calls().sort()).toEqual(['generate a.plain.1', 'recover a.durable.1']);
});

test('no new try is made while "recover" does not know what became of the last', async () => {
  const run = await openRun({ one: { script: 'say unknown', supports: ['recover'] } });
  await run.ledger.startTry('a.one.1', 1);
  expect(await go(run)).toMatchObject({
    state: 'paused',
    reasons: [expect.stringContaining('has not settled 1 attempt')],
  });
  expect(run.calls()).toEqual(['recover a.one.1']);
});

test('the budget pauses the run once it is reached', async () => {
  const settings = { cases: [...'abc'], concurrency: 1, budget: { cost: 2 } };
  const run = await openRun({ one: `deliver; say completed '"usage":{"cost":1}'` }, settings);
  expect(await go(run)).toMatchObject({ state: 'paused', reasons: [expect.stringContaining('cost is 2 of 2')] });
  expect(run.calls()).toHaveLength(2);
});

test('retries that errors used up come back only on request', async () => {
  const run = await openRun({ one: `[ -e up ] && { ${DELIVER}; } || say infrastructure_error` }, { retries: 0 });
  await go(run, {}, { pause: false });
  run.touch('up');
  await go(run);
  expect(statuses(run)).toEqual({ 'a.one.1': 'infrastructure_error' });
  await go(run, {}, { retryErrors: true });
  expect(statuses(run)).toEqual({ 'a.one.1': 'infrastructure_error,completed' });
});

test('an attempt that is interrupted five times in a row waits for the next resume', async () => {
  const run = await openRun({ one: 'echo "$out: No space left on device" >&2; say failed' });
  expect(await go(run)).toMatchObject({ state: 'paused', reasons: [expect.stringMatching(/^5 tries in a row/)] });
  expect(statuses(run)).toEqual({ 'a.one.1': Array(5).fill('interrupted').join() });
});

test('a try that another machine has is given up only on request', async () => {
  const run = await openRun({ one: DELIVER });
  await run.ledger.files.saveLog(jobFile(await run.ledger.startTry('a.one.1', 1)), 'id');
  await expect(go(run)).rejects.toThrow('Workers were given 1 try');
  await go(run, { remoteAdapters: false });
  expect(statuses(run)).toEqual({ 'a.one.1': 'interrupted,completed' });
});
