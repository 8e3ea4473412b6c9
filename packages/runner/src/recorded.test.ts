import { DELIVER } from '@exgen/testing/cli';
import { read } from '@exgen/testing/files';
import { openRun } from '@exgen/testing/runs';
import { expect, test } from 'vitest';
import { recorded } from './recorded.ts';

const ENDED = { fault: null, detail: null, response: { status: 'completed' }, wall_time_ms: 5 };

async function callWith(respond, system = {}) {
  const { ledger, run } = await openRun({ one: DELIVER });
  const record = await ledger.startTry('a.one.1', 1);
  const stored = () => ledger.tries().get('a.one.1')[0];
  await recorded(ledger, async () => respond(stored))({
    record,
    system,
    request: { operation: 'generate' },
    traceparent: '00-a-b-01',
  });
  return { run, stored: stored() };
}

test('an ending is in the ledger before it is acknowledged, and its log is saved', async () => {
  const seen = [];
  const { run } = await callWith((stored) => ({
    ...ENDED,
    log: 'noted',
    acknowledge: async () => seen.push(...stored().endings),
  }));
  expect([seen, read(run, 'attempts/a.one.1/try-1/generate.log')]).toEqual([
    [{ operation: 'generate', ...ENDED }],
    'noted',
  ]);
});

test('output that was refused elsewhere is recorded as refused', async () => {
  const { stored } = await callWith(() => ({ ...ENDED, log: '', refusal: 'It is a link.' }));
  expect(stored.candidate).toEqual({ digest: null, missing: [], refusal: 'It is a link.' });
});

test('a call without an ending leaves the try open, with the traceparent that finds its spans', async () => {
  const { stored } = await callWith(() => undefined, { reconcile: true });
  expect(stored).toMatchObject({ endings: [], trace: { parents: ['00-a-b-01'] } });
});
