import { once } from 'node:events';
import { expect, test } from 'vitest';
import { timed } from './timed.ts';

const NEVER = new AbortController().signal;
const EXITED = { kind: 'exited', code: 0 };
const untilStopped = (signal) =>
  once(signal, 'abort').then(() => ({ ending: { kind: 'cancelled' }, why: signal.reason.name }));

test('a call that ends in time keeps its ending, and gets its wall time', async () => {
  expect(await timed(60_000, async () => ({ ending: EXITED }))(NEVER)).toEqual({
    ending: EXITED,
    wallTimeMs: expect.any(Number),
  });
});

test('a call that reaches the limit is told so, and has timed out', async () => {
  expect(await timed(1, untilStopped)(NEVER)).toMatchObject({
    ending: { kind: 'timed-out', limitMs: 1 },
    why: 'TimeoutError',
  });
});

test('a cancel stays a cancel, even if the limit passes while the call stops', async () => {
  const slow = () => Bun.sleep(20).then(() => ({ ending: { kind: 'cancelled' } }));
  expect((await timed(1, slow)(AbortSignal.abort())).ending).toEqual({ kind: 'cancelled' });
});

test('the time after a call has stopped the clock does not count', async () => {
  const cleansUp = async (signal, stopClock) => {
    stopClock();
    await Bun.sleep(20);
    return { ending: EXITED, aborted: signal.aborted };
  };
  expect(await timed(1, cleansUp)(NEVER)).toMatchObject({ ending: EXITED, aborted: false });
});

test.for([
  [1, 'timed-out'],
  [60_000, 'signalled'],
])('under a limit of %d ms, a SIGKILL after 20 ms counts as %s', async ([limitMs, kind]) => {
  const killed = () => Bun.sleep(20).then(() => ({ ending: { kind: 'signalled', signal: 'SIGKILL' } }));
  expect((await timed(limitMs, killed)(NEVER)).ending.kind).toBe(kind);
});
