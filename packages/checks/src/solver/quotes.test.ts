import { expect, test } from 'vitest';
import { findQuote, overlaps } from './quotes.ts';

const TEXTS = [
  ['statement.md', '# Fees\n\nIf `age` is **negative**, raise\n`ValueError`. Ages <= 60 pay “two”.\n'],
  ['starter/a.py', '# Größe zählt\n'],
];
const find = (quote) => findQuote(quote, TEXTS);

test.for([
  ['If age is negative, raise ValueError', 'statement.md', 3],
  ['ages <= 60 pay "two"', 'statement.md', 4],
  ['If `age` ... `ValueError`', 'statement.md', 3],
  ['größe zählt', 'starter/a.py', 1],
])('%s is found', ([quote, file, line]) => expect(find(quote)).toMatchObject({ file, line }));

test.for(['If age is zero', 'Ages < 60', 'Ages >= 60', 'ValueError ... negative', 'is', '...', ''])(
  '"%s" is not',
  (quote) => expect(find(quote)).toBeUndefined(),
);

test('quotations are of one passage when they share most of the shorter', () => {
  expect(overlaps(find('age is negative, raise'), find('negative, raise ValueError'))).toBe(true);
  expect(overlaps(find('If age is negative, raise'), find('raise ValueError. Ages <= 60'))).toBe(false);
});
