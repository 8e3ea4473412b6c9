import { needs } from '@exgen/testing/needs';
import { expect, test } from 'vitest';
import { crashTest } from './crash.ts';

test('a study that is killed again and again ends as an undisturbed one does', async (context) => {
  await needs(context, 'linux', 'sandbox');
  const { outcomes, kills, faults } = await crashTest({ kills: 6, seed: 1, study: true });
  expect([faults, kills.length]).toEqual([[], 6]);
  expect(outcomes).toMatchObject({
    'flaky.plain.1': 'success',
    'wrong.durable.2': 'rejected',
    'partial.plain.1': 'incomplete',
    'declines.plain.1': 'abstained',
    'crashes.plain.1': 'failed',
  });
});

test('so does one that works through a queue, whose workers are killed too', async (context) => {
  await needs(context, 'linux', 'sandbox', 'redis-server');
  const { kills, faults } = await crashTest({ kills: 4, seed: 1, queue: true });
  expect([faults, new Set(kills.map(({ target }) => target))]).toEqual([[], new Set(['worker', 'coordinator'])]);
});
