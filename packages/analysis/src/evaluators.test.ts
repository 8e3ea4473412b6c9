import { side } from '@exgen/testing/results';
import { expect, test } from 'vitest';
import { listCaveats } from './caveats.ts';
import { compareSides } from './comparison/compare.ts';
import { toLatex } from './report/latex.ts';
import { toMarkdown } from './report/markdown.ts';
import { buildReport } from './report/report.ts';
import { deriveResults } from './results.ts';

const VERDICTS = { a: 'accepted', r: 'rejected', e: 'error' };

/** One letter for each case: accepted, rejected, error, or `-` for not evaluated. */
function judged(letters, primary, extra = {}) {
  const base = side({ s: [...Object.values(letters)[0]].map(() => 'S').join(' ') });
  const evaluators = Object.keys(letters).map((id) => ({ ...base.plan.evaluators[0], id, digest: id }));
  const plan = { ...base.plan, evaluators, analysis: { ...base.plan.analysis, primary } };
  const evaluations = Object.entries(letters).flatMap(([evaluator, own]) =>
    base.evaluations.flatMap((row, at) => {
      const checks = own[at] === 'r' ? [{ id: `${evaluator}-check`, status: 'fail' }] : [];
      const score = evaluator === 'one' ? 0.25 : 0.75;
      return own[at] === '-'
        ? []
        : { ...row, evaluator, verdict: VERDICTS[own[at]], score, checks, ...extra[evaluator] };
    }),
  );
  return { ...base, plan, evaluations, ...deriveResults({ ...base, plan, evaluations, isolation: 'sandbox' }) };
}

const BOTH = { one: 'aarraa-e', two: 'arare-rr' };

test('every primary evaluator must accept, and one rejection settles an attempt', () => {
  const { attempts, summary } = judged(BOTH, ['one', 'two']);
  expect(attempts.map(({ outcome, reason, score }) => [outcome, reason, score])).toEqual([
    ['success', null, 0.25],
    ['rejected', 'two-check', 0.25],
    ['rejected', 'one-check', 0.25],
    ['rejected', 'one-check', 0.25],
    ['evaluator_error', null, null],
    ['not_evaluated', null, null],
    ['rejected', 'two-check', null],
    ['rejected', 'two-check', 0.25],
  ]);
  expect(summary.systems[0].failures_by_check).toEqual({ 'two-check': 4, 'one-check': 2 });
});

test('a report names and shows an evaluator that does not decide', () => {
  const { heading, tables } = buildReport(judged(BOTH, 'one').summary, ['evaluators', 'failures']);
  expect(heading).toContain('judged by one (also evaluated by two)');
  expect(tables.map(({ rows }) => rows)).toEqual([
    [
      ['one', 'yes', 's', '4/8', '50.0%', '2', '2'],
      ['two', 'no', 's', '2/8', '25.0%', '4', '2'],
    ],
    [
      ['one', 'one-check', '2'],
      ['two', 'two-check', '4'],
    ],
  ]);
});

test.for([toMarkdown, toLatex])('what was not judged stands above the rates (%#)', (write) => {
  expect(write(buildReport(judged(BOTH, ['one', 'two']).summary))).toMatch(/Relevance.*means was not judged.*1\/8/s);
});

test('only an evaluator that decides lifts a caveat', () => {
  const ran = (...ids) => ({ two: { checks: ids.map((id) => ({ id, status: 'pass' })) } });
  const caveats = (primary, extra) =>
    listCaveats(judged({ one: 'aa', two: 'aa' }, primary, extra).summary).map(({ text }) => text.split(':')[0]);
  const unread = 'What a statement means was not judged';
  expect(caveats('one', ran('on-topic', 'promises-kept'))).toEqual(['Relevance to the brief was not checked', unread]);
  expect(caveats(['one', 'two'], ran('on-topic', 'promises-kept'))).toEqual([]);
  expect(caveats('two', { two: { metrics: { brief_words: 3 } } })).toEqual([
    'Relevance to the brief was checked only by words and constructs',
    unread,
  ]);
});

test('results are compared only if the same evaluators decide, in whichever order', () => {
  const compare = (before, after) => compareSides({ before: judged(BOTH, before), after: judged(BOTH, after) });
  expect(() => compare('one', ['one', 'two'])).toThrow('success was decided by one, and is by one, two');
  expect(compare(['two', 'one'], ['one', 'two']).pairs).toHaveLength(1);
});
