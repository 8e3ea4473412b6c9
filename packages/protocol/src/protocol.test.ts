import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  Duration,
  digestJson,
  durationMs,
  formatDuration,
  formatPercent,
  problemsError,
  publicCase,
  suggest,
} from './index.ts';

test('a digest is the SHA-256 of canonical JSON', () => {
  // printf '{"a":1,"b":[true,"é"]}' | sha256sum
  expect(digestJson({ b: [true, 'é'], a: 1.0 })).toBe(
    'sha256:6926743e6611e69d70d02dfefee1d1fc193edf9d3252ac387436edf1db976b4d',
  );
});

test('key order never enters a digest', async () => {
  await fc.assert(
    fc.property(fc.dictionary(fc.string(), fc.jsonValue()), (value) => {
      expect(digestJson(Object.fromEntries(Object.entries(value).reverse()))).toBe(digestJson(value));
    }),
    { seed: 1 },
  );
});

test('a digest outlasts JSON, and only equal values share one', async () => {
  const value = fc
    .jsonValue({ maxDepth: 2, stringUnit: fc.constantFrom(...'a",:1') })
    .map((each) => JSON.stringify(each));
  await fc.assert(
    fc.property(value, value, (a, b) => {
      const [one, other] = [JSON.parse(a), JSON.parse(b)];
      expect(digestJson(JSON.parse(JSON.stringify(one, null, 2)))).toBe(digestJson(one));
      expect(digestJson(one) === digestJson(other)).toBe(Bun.deepEquals(one, other));
    }),
    { seed: 1 },
  );
});

test('a duration that exgen prints reads back', async () => {
  await fc.assert(
    fc.property(fc.integer({ min: 1, max: 3600 }), fc.constantFrom(1000, 60_000), (amount, unit) => {
      expect(durationMs(Duration.parse(formatDuration(amount * unit)))).toBe(amount * unit);
    }),
    { seed: 1 },
  );
});

test('of many mistakes, an error words the first and holds all', () => {
  const { message, problems } = problemsError(
    Array.from({ length: 53 }, (_, line) => ({ file: 'f', line, message: 'No.' })),
  );
  expect([message.split('\n').slice(49), problems.length]).toEqual([['f:49: No.', 'And 3 more.'], 53]);
});

test.for([
  ['500ms', 500],
  ['1.5s', 1500],
  ['10m', 600_000],
  ['1h30m', 5_400_000],
  ['2 minutes', 120_000],
])('the duration %s', ([text, ms]) => {
  expect(durationMs(Duration.parse(text))).toBe(ms);
});

test.for(['600', '', '-5s', '0s', '10 apples', '1,5s', '30d'])('"%s" is no duration', (text) => {
  expect(Duration.safeParse(text).success).toBe(false);
});

test('a system sees the public fields alone', () => {
  const whole = { id: 'a', brief: 'b', starter: 's', labels: { x: 'y' }, demands: { min_tests: 1 }, tests: 'hidden' };
  expect(publicCase(whole, 'exercise')).toStrictEqual({ id: 'a', brief: 'b' });
  expect(publicCase(whole, 'solution')).toStrictEqual({ id: 'a', brief: 'b', starter: 's' });
});

test('wording', () => {
  expect([0, 1e-5, 0.7018, 0.99999, 1].map(formatPercent)).toEqual(['0.0%', '<0.1%', '70.2%', '>99.9%', '100.0%']);
  expect([20, 1500, 59_700, 61_000, 5_400_000].map(formatDuration)).toEqual(['20ms', '1.5s', '1m', '1m 1s', '1h 30m']);
  expect(suggest('wallTime', ['cost', 'wall_time'])).toBe('Did you mean "wall_time"?');
  expect(suggest('banana', ['cost', 'seed'])).toBe('Use one of: cost, seed.');
});
