import { EXERCISE } from '@exgen/testing/files';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { compare } from './fixtures/compare.ts';

const [TEXT, STARTER, SOLUTION, TESTS] = [
  'statement.md',
  'starter/double.js',
  'solution/double.js',
  'tests/double.test.js',
];
const many = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join('\n');

test.for([
  ['no statement', { [TEXT]: null }],
  ['an unknown language', { [SOLUTION]: null, 'solution/double.cob': 'DISPLAY 2.' }],
])('there is nothing to compare with %s', async ([, edits]) => {
  expect((await compare(EXERCISE, edits)).status).toBeUndefined();
});

test.for([
  ['deep nesting', { [TESTS]: `${EXERCISE[TESTS]}x = ${'('.repeat(20_000)}1${')'.repeat(20_000)};` }],
  ['a long chain', { [TESTS]: `${EXERCISE[TESTS]}x${'.f()'.repeat(3000)};` }],
  [
    'classes that extend each other',
    {
      [SOLUTION]: `${EXERCISE[SOLUTION]}class A extends B {}\nclass B extends A {}`,
      [STARTER]: `${EXERCISE[STARTER]}class A {}`,
    },
  ],
  ['a file too large to parse', { 'solution/table.js': `export const table = [${'1,'.repeat(200_000)}];` }],
  [
    'unclosed markup',
    { [TEXT]: `${EXERCISE[TEXT]}\n${'testsColor( [task][a]( '.repeat(200)}\n@startuml\n${'<color:'.repeat(5000)}` },
  ],
  ['a test.json that is no JSON', { 'tests/test.json': '[{' }],
])('a sound exercise passes with %s', async ([, edits]) => {
  expect(await compare(EXERCISE, edits)).toMatchObject({ summary: 'pass' });
});

test('of many mismatches, all are counted and twenty are shown', async () => {
  const edits = {
    [SOLUTION]: many(30, (n) => `export const f${n} = 1;`),
    [STARTER]: '',
    [TEXT]: 'Guess.',
    [TESTS]: many(30, (n) => `import { f${n} } from './double.js';`),
  };
  const { message, findings } = await compare(EXERCISE, edits);
  expect([message, findings.length]).toEqual(['The parts disagree in 30 places.', 20]);
});

test('no text after a wrong signature hides it, or gets a finding outside the statement', async () => {
  const pieces = fc.constantFrom(
    ...'`|double|(|)|n|, |\n|: |int|->|Write |```|@startuml|class A {|}|[task][t](|\uE000|<code>|*|-|#|toString|constructor'.split(
      '|',
    ),
  );
  const property = fc.asyncProperty(fc.array(pieces, { minLength: 1, maxLength: 40, size: 'max' }), async (parts) => {
    const text = `Write \`double(a, b, c)\`.\n\n${parts.join('')}`;
    const { findings = [] } = await compare(EXERCISE, { [TEXT]: text });
    const own = findings.filter(({ file }) => file === TEXT);
    expect(own).toContainEqual(expect.objectContaining({ category: 'method-parameters', line: 1 }));
    expect(Math.max(...own.map(({ end_line }) => end_line))).toBeLessThanOrEqual(text.split('\n').length);
  });
  await fc.assert(property, { numRuns: 300, seed: 1 });
});
