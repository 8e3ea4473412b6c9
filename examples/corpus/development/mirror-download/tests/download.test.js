import { expect, test } from 'bun:test';
import { firstMirror, retry } from './download.js';

/** An async function that records its argument, and fails a given number of times. */
function failing(times) {
  const calls = [];
  const run = async (argument) => {
    calls.push(argument);
    if (calls.length <= times) throw new Error(`failure ${calls.length}`);
    return 'payload';
  };
  return { calls, run };
}

test('retry stops at the first success', async () => {
  const { calls, run } = failing(0);
  expect(await retry(run, 5)).toBe('payload');
  expect(calls).toEqual([1]);
});

test('retry can succeed at the last attempt', async () => {
  const { calls, run } = failing(3);
  expect(await retry(run, 4)).toBe('payload');
  expect(calls).toEqual([1, 2, 3, 4]);
});

test('retry rejects with the last of three errors by default', async () => {
  await expect(retry(failing(9).run)).rejects.toThrow('failure 3');
});

test('firstMirror stays with a mirror that works', async () => {
  const { calls, run } = failing(1);
  expect(await firstMirror(['north', 'south'], run)).toEqual({ mirror: 'north', data: 'payload' });
  expect(calls).toEqual(['north', 'north']);
});

test('firstMirror moves on after two failures', async () => {
  const { calls, run } = failing(2);
  expect(await firstMirror(['north', 'south'], run)).toEqual({ mirror: 'south', data: 'payload' });
  expect(calls).toEqual(['north', 'north', 'south']);
});

test('firstMirror gives null if no mirror works', async () => {
  expect(await firstMirror(['north'], failing(9).run)).toBeNull();
  expect(await firstMirror([], failing(0).run)).toBeNull();
});
