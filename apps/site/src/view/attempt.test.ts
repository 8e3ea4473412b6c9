import { scratch, within } from '@exgen/testing/files';
import { expect, test } from 'vitest';
import { linkTo, openCandidate } from './candidate.ts';
import { starterToSolution } from './diff.ts';
import { failedTests } from './failed-tests.ts';
import { describeOutcome, messageCommand } from './why.ts';

const CASE_PAGE = { files: 12, lines: 800, characters: 32_000 };
const ATTEMPT_PAGE = { files: 120, lines: 5000, characters: 200_000 };

const open = (files, limits) => {
  const site = { folder: scratch(within('candidates/1', files)), evaluationsFor: () => [] };
  return openCandidate(site, { candidate_digest: 'sha256:1' }, limits);
};
const many = (length, name) => Object.fromEntries(Array.from({ length }, (_, at) => [name(at), `${at}\n`]));
const PROGRAMS = {
  'statement.md': 'Add them. '.repeat(20),
  'starter/main.py': 'def add(a, b):\n    pass\n',
  'solution/main.py': 'def add(a, b):\n    return a + b\n',
};

test.for([
  [9, CASE_PAGE],
  [66, ATTEMPT_PAGE],
])('%i io tests crowd out neither statement, starter nor solution', ([tests, limits]) => {
  const data = { ...many(tests, (at) => `tests/${at}.in`), ...many(tests, (at) => `tests/${at}.ans`) };
  const { files, leftOut } = open({ ...PROGRAMS, ...data }, limits);
  expect(files.slice(0, 3).map(({ path, isCut }) => [path, isCut])).toEqual(
    Object.keys(PROGRAMS).map((path) => [path, false]),
  );
  expect(leftOut).toBe(3 + 2 * tests - limits.files);
});

test('where starter and solution share 70 data files, the diff is the real change', async () => {
  const data = many(70, (at) => `data/${at}`);
  const { changed, files } = open(
    { ...PROGRAMS, ...within('starter', data), ...within('solution', data) },
    ATTEMPT_PAGE,
  );
  const diffs = await starterToSolution(changed);
  expect(diffs.map(({ path, lines }) => [path, lines.map(({ kind }) => kind)])).toEqual([
    ['main.py', ['same', 'removed', 'added']],
  ]);
  expect(files.find(({ part }) => part === 'solution/').path).toBe('solution/main.py');
  expect(open({ 'solution/main.py': 'a' }, ATTEMPT_PAGE).changed).toEqual([]);
});

test('the answer of a reply is whole after 75 kB of reasoning, marked or not, and keeps its line numbers', () => {
  const [thoughts, answer] = ['Let me see, again.\n'.repeat(4000), 'So:\n```py\nprint(1)\n```'];
  const { files } = open({ 'response.md': `<think>\n${thoughts}</think>\n\n${answer}\n` }, ATTEMPT_PAGE);
  expect(files).toMatchObject([{ text: answer, isCut: false, folded: { title: 'Reasoning', isCut: false } }]);
  expect([4003, 4004].map((line) => linkTo({ file: 'response.md', line }, files).href)).toEqual(['#f1', '#f1-4004']);
  const [unmarked] = open({ 'response.md': thoughts + answer }, CASE_PAGE).files;
  expect([unmarked.text.endsWith(answer), unmarked.firstLine + unmarked.lines - 1]).toEqual([true, 4004]);
  expect(open({ 'response.md': answer }, CASE_PAGE).files).toMatchObject([{ text: answer, folded: undefined }]);
});

const site = (checks = []) => ({
  plan: { analysis: { primary: 'checks' } },
  manifest: { run: 'pilot', check_summaries: { checks: { complete: 'A part is missing.' } } },
  rejectingChecks: () => checks.map((check) => ({ status: 'fail', ...check })),
});

test.for([
  ['rejected', 'complete', [{ id: 'complete', message: 'No tests.' }], 'A part is missing.'],
  ['rejected', 'style', [{ id: 'style', message: 'Lines are too long.' }], 'Lines are too long.'],
  ['rejected', 'style', [{ id: 'style', message: null }], 'The check “style” failed.'],
  ['failed', 'reported', [], 'The system reported a failure.'],
  ['failed', 'crashed', [], 'Its adapter crashed.'],
  ['over_limit', 'wall_time', [], 'The system passed the limit on time.'],
  ['incomplete', 'missing tests/', [], 'The candidate lacks tests/.'],
])('%s, %s, in words', ([outcome, reason, checks, words]) => {
  expect(describeOutcome(site(checks), { outcome, reason })).toBe(words);
});

test('the author of a failed attempt gets a command that prints its message, in which an id stays text', () => {
  const command = (outcome) => messageCommand(site(), { outcome, attempt_id: 'a; b.s.1' });
  expect([command('failed'), command('rejected')]).toEqual(["exgen show pilot 'a; b.s.1'", undefined]);
});

test('a failed test has its input, and what was expected and came, only where the release has them', async () => {
  const results = (failed) => ({
    test_results: [
      { test: 1, status: 'passed' },
      { test: 2, status: 'failed', ...failed },
    ],
  });
  const whole = { id: 'a', brief: 'Add.', tests: { inputs: ['1 1\n', '1 2\n'], outputs: ['2\n', '3\n'] } };
  const [shown] = await failedTests(results({ output: '-1\n', detail: 'It differs.' }), whole);
  expect(Object.fromEntries(shown.facts)).toEqual({ Input: '1 2', Expected: '3', Got: '-1' });
  expect(await failedTests(results({ error: 'Wrong.' }), undefined)).toEqual([{ test: 2, error: 'Wrong.', facts: [] }]);
});
