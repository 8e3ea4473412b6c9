// Every rating here is made up.
import { expect, test } from 'vitest';
import { RUBRIC } from '../rubric.ts';
import { tabulateRatings } from './intervals.ts';

test('ratings are averaged over raters, then over attempts, and their interval has the case as its unit', () => {
  const items = [0, 1, 2, 3].map((at) => ({ id: `i${at}`, case: `c${at >> 1}`, attempts: [{ system: 's' }] }));
  const sheet = (rater, clarity, difficulty) => ({
    rater,
    ratings: [...clarity].map((level, at) => ({
      item: `i${at}`,
      levels: { clarity: Number(level), difficulty: Number(difficulty[at]), fit_for_students: Number(at < 2) },
    })),
  });
  const sheets = [sheet('one', '5533', '1353'), sheet('two', '31', '33')];
  const sample = { id: 'x', seed: 1, from: 'successes', rubric: RUBRIC, items };
  const { rows, note } = tabulateRatings({ sample, sheets }, new Map([['s', 's@here']]), 0.95);
  expect(rows.map(({ criterion, system, mean }) => `${criterion} ${system} ${mean}`)).toEqual([
    'Clarity (1 to 5) s@here 3.25',
    'Difficulty: too low s@here 0.125',
    'Difficulty: right s@here 0.625',
    'Difficulty: too high s@here 0.25',
    'Fit for students s@here 0.5',
  ]);
  // Wilson's for 1 of 2, since the attempts at each case agree.
  expect(rows.at(-1)).toMatchObject({ attempts: 4, cases: 2, low: expect.closeTo(0.0945, 4) });
  expect(note).toContain('the successes only: 2 people rated 4 of its 4 items');
});
