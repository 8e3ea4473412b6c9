import { expect, test } from 'vitest';
import { weakVerdict } from './index.ts';

test.for([
  ['a starter that does not build', 'pass pass warn', undefined, 'accepted'],
  ['an io exercise without a starter', 'pass pass skip', undefined, 'accepted'],
  ['a starter that is missing', 'fail pass skip', undefined, 'rejected'],
  ['an empty statement, on a machine without the toolchain', 'fail skip skip', 'No JDK.', null],
  ['a starter that was not asked about', 'pass pass', undefined, null],
])('the weak test on %s', ([, statuses, message, expected]) => {
  const ids = ['complete', 'solution-passes', 'starter-fails'];
  const checks = statuses.split(' ').map((status, at) => ({ id: ids[at], status }));
  expect(weakVerdict({ verdict: 'rejected', message, checks })).toBe(expected);
});
