import { needs } from '@test/needs';
import { expect, test } from 'vitest';
import { crashTest } from './crash.ts';

test('a study that is killed again and again ends as an undisturbed one does', async (context) => {
  await needs(context, 'linux', 'sandbox');
  const { outcomes, kills, faults } = await crashTest({ kills: 6, seed: 1 });
  expect([faults, kills.length]).toEqual([[], 6]);
  expect(outcomes).toMatchObject({
    'flaky.plain.1': 'success',
    'wrong.durable.2': 'rejected',
    'partial.plain.1': 'incomplete',
    'declines.plain.1': 'abstained',
    'crashes.plain.1': 'failed',
  });
});
