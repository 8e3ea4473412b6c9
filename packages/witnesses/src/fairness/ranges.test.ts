import { expect, test } from 'vitest';
import { readRanges } from './ranges.ts';

test.for([
  ['a score between 0 and 100', [[0, 100, '']]],
  [
    'a month (1–12) and a year (1600..9999)',
    [
      [1, 12, ''],
      [1600, 9999, ''],
    ],
  ],
  ['the sides (each 1 to 30)', [[1, 30, '']]],
  ['from -10,000 to 10,000', [[-10000, 10000, '']]],
  ['1 ≤ n, m ≤ 2·10^5', [[1, 200000, 'n m']]],
  [String.raw`-10^{9} \le a_i \le 10^{9}`, [[-1e9, 1e9, 'a_i']]],
  ['of absolute value at most 1000', [[-1000, 1000, '']]],
  ['a window (size ≥ 1)', [[1, Infinity, 'size']]],
  ['it gives (3, 4) in 2 to 3 seconds', []],
])('%s', ([text, expected]) => {
  expect(readRanges(text).map(({ least, most, names }) => [least, most, names.join(' ')])).toEqual(expected);
});
