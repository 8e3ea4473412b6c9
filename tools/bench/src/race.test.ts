import { expect, test } from 'vitest';
import { tableOf } from './comparison.ts';
import { runRace } from './race.ts';

const contender = (name, results, order = []) => ({
  name,
  run: async () => ({ units: order.push(name) && 4, results }),
});

test('contenders take turns, and need agree only on what both report', async () => {
  const order = [];
  const contenders = [contender('a', { x: [1] }, order), contender('b', { x: [1], y: 2 }, order)];
  const { standings } = await runRace({ title: 'T', unit: 'job', contenders }, 2);
  expect(order).toEqual(['a', 'b', 'a', 'b']);
  expect(standings.map(({ name, units }) => [name, units])).toEqual([
    ['a', 4],
    ['b', 4],
  ]);
});

test('contenders that disagree get no time', async () => {
  const contenders = [contender('a', { x: 'passed' }), contender('b', { x: 'failed' })];
  await expect(runRace({ title: 'T', unit: 'job', contenders }, 1)).rejects.toThrow(
    'The contenders disagree on x: a has "passed", and b has "failed".',
  );
});

test('the table shows times, speed and ratios', () => {
  const peer = { name: 'peer', units: 10, wall_ms: 4000, cpu_ms: 3000, wall_ratio: 4, cpu_ratio: 3 };
  const table = tableOf({ title: 'T', unit: 'job', rounds: 1, standings: [peer] });
  expect(table.replace(/ +/g, ' ')).toContain('peer 10 4.00 s 3.00 s 2.5 4.00× 3.00×');
});
