import { extended, FARES } from '@exgen/testing/fares';
import { expect, test } from 'vitest';
import { judgeBy } from '../fixtures/judge.ts';

const LOOP =
  'export function total(ages) {\n  let sum = 0;\n  for (const age of ages) sum += fare(age);\n  return sum;\n}\n';
const plain = FARES.javascript();
const looping = extended(plain, { 'statement.md': 'Add `total`.', 'solution/fares.js': LOOP });
const meets = (files, demands) => judgeBy('meets-brief', files, { demands });

test.for([
  [{ language: 'JS', demands: { min_tests: 6 } }, 'pass'],
  [{ language: 'python' }, 'fail'],
  [{ language: 'Java 17' }, 'fail'],
  [{ demands: { min_tests: 7 } }, 'fail'],
  [{ demands: { uses: ['If', 'function'], forbids: ['while loop', 'pointers'] } }, 'pass'],
  [{ demands: { uses: ['loops'] } }, 'fail'],
  [{ demands: { uses: ['pointers'] } }, 'warn'],
])('the case %j', async ([subject, status]) => {
  expect((await judgeBy('meets-brief', plain, subject)).status).toBe(status);
});

test('a forbidden construct is shown', async () => {
  const { status, findings } = await meets(looping, { forbids: ['loops'] });
  expect([status, findings]).toMatchObject(['fail', [{ file: 'solution/fares.js', line: 9, category: 'loops' }]]);
});

test('given code may use what the student must not', async () => {
  expect((await meets(extended(looping, { 'starter/fares.js': LOOP }), { forbids: ['loops'] })).status).toBe('pass');
});

test('code that nothing uses meets no demand', async () => {
  expect((await meets(extended(plain, { 'solution/fares.js': LOOP }), { uses: ['loops'] })).status).toBe('fail');
});

test('doubt warns either way', async () => {
  const files = extended(plain, {
    'statement.md': 'Add `all`.',
    'solution/fares.js': 'export const all = (ages) => ages.map(fare);',
  });
  for (const demands of [{ uses: ['loops'] }, { forbids: ['loops'] }])
    expect((await meets(files, demands)).status).toBe('warn');
});

test('a misspelt construct warns, and names the near one', async () => {
  const { status, findings } = await meets(plain, { uses: ['recurson'] });
  expect([status, findings[0].message]).toEqual(['warn', expect.stringContaining('Did you mean "recursion"?')]);
});
