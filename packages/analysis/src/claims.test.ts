import { deriveAsVersion1 } from '@exgen/migrations';
import { side } from '@exgen/testing/results';
import { expect, test } from 'vitest';
import { buildReport, deriveResults, inWords, listCaveats, listClaims, toLatex, toMarkdown } from './index.ts';
import { seededRandom } from './statistics/simulation.ts';
import { testDifferences } from './statistics/tested.ts';

const times = (amount, word) => Array(amount).fill(word).join(' ');
const planned = (...pairs) => ({
  analysis: { primary: 'e', confidence: 0.95, strata: [], contrasts: pairs.map((pair) => pair.split(' ')) },
});
const claimsOf = (sketch, settings) => listClaims(side(sketch, settings).summary);

test('a difference that missing results could undo is claimed in no format', () => {
  const { summary } = side({ ours: times(10, 'SS'), rival: `SS Sx ${times(8, '--')}` });
  expect(listClaims(summary)).toMatchObject([
    {
      p_value: 2 / 2 ** 9,
      better: null,
      finding: 'undecided',
      claim: 'With results missing, this study does not show that ours and rival differ.',
      reason: expect.stringMatching(/^Missing results could undo the difference: at worst, \+5.0 points .*p = 1.000/),
      caveats: ['rival has no result for 16 of 20 attempts.'],
    },
  ]);
  const report = buildReport(summary, ['contrasts']);
  for (const text of [toMarkdown(report), toLatex(report)])
    expect(text).toMatch(/no result of its own for 16 of 20.*unclear.*could undo the difference/s);
});

test('an accepted attempt whose cost is unknown under a limit is a missing result', () => {
  const study = side({ a: times(8, 'S'), b: times(8, 'S') }, { limits: { cost: 1 } });
  for (const { attempt_id, usage } of study.tries) if (attempt_id.includes('.a.')) usage.cost = 0.5;
  expect(listClaims(deriveResults(study).summary)).toMatchObject([
    { difference: 1, finding: 'undecided', worst_case: { difference: 0 } },
  ]);
});

test("a difference that survives the worst is claimed, and the leader's own gaps cannot undo it", () => {
  expect(claimsOf({ a: times(8, 'S'), b: `- ${times(7, 'x')}` })).toMatchObject([
    { better: 'a', worst_case: { p_value: 2 / 2 ** 7 }, reason: expect.stringContaining('It holds however') },
  ]);
  expect(claimsOf({ b: times(8, 'x'), a: `- ${times(7, 'S')}` })).toMatchObject([{ better: 'a', reason: undefined }]);
});

test('the missing results of a third system can undo a claim through the correction', () => {
  // a against b has p = 1/32, which passes only as the larger of the two.
  const study = (c) => claimsOf({ a: times(8, 'S'), b: `S S ${times(6, 'x')}`, c }, planned('a b', 'a c'))[0];
  expect([study(times(8, 'x')), study(times(8, '-'))]).toMatchObject([
    { better: 'a', p_adjusted: 1 / 32 },
    { better: null, p_adjusted: 1 / 32, worst_case: { p_adjusted: 1 / 16 } },
  ]);
});

test('one pair is claimed exactly when every way to fill in its missing results gives the claim', () => {
  const random = seededRandom(3);
  const decide = (pair, repetitions) => testDifferences([pair], repetitions, 0.95)[0].better;
  const fillings = (own, gaps) =>
    gaps.reduce(
      (all, most, at) => all.flatMap((each) => Array.from({ length: most + 1 }, (_, n) => each.with(at, each[at] + n))),
      [own],
    );
  const seen = { holds: 0, undone: 0, onlyInBetween: 0 };
  for (let study = 0; study < 4000; study++) {
    const [cases, repetitions] = [7 + (study % 7), 1 + (study % 5)];
    const draw = (rate) =>
      Array.from({ length: cases }, () => Array.from({ length: repetitions }, random).filter((u) => u < rate).length);
    const rate = 0.35 + 0.65 * random();
    const [a, b] = [draw(rate), draw(rate - 0.3)];
    const gaps = (own) => own.map((n) => (random() < 0.1 ? Math.min(3, repetitions - n) : 0));
    const missing = { a: gaps(a), b: gaps(b) };
    if (decide({ a, b }, repetitions) !== 'a') continue;
    const [allA, allB] = [fillings(a, missing.a), fillings(b, missing.b)];
    const holds = allA.every((a) => allB.every((b) => decide({ a, b }, repetitions) === 'a'));
    const swapped = { a: b, b: a, missing: { a: missing.b, b: missing.a } };
    expect([decide({ a, b, missing }, repetitions), decide(swapped, repetitions)]).toEqual(
      holds ? ['a', 'b'] : [null, null],
    );
    seen[holds ? 'holds' : decide({ a, b: allB.at(-1) }, repetitions) ? 'onlyInBetween' : 'undone']++;
  }
  expect(Math.min(...Object.values(seen))).toBeGreaterThan(0);
});

test('a claim falls when successes of the leader would widen the interval over 0', () => {
  const { missing, ...pair } = {
    a: [2, 2, 2, 1, 2, 3, 2, 2],
    b: [1, 1, 1, 0, 1, 2, 1, 1],
    missing: { a: [0, 0, 0, 2, 0, 0, 0, 0], b: [0, 0, 0, 0, 0, 0, 0, 0] },
  };
  const [whole, gappy] = [pair, { ...pair, missing }].map((each) => testDifferences([each], 5, 0.95)[0]);
  expect([whole.better, gappy.better, gappy.worst.low <= 0]).toEqual(['a', null, true]);
});

test('a release of format 1 verifies by the rules of its time', () => {
  const study = side({ a: times(8, 'S'), b: times(8, '-') }, { evaluator: { evaluator: null } });
  const { summary } = deriveAsVersion1({ manifest: { amendments: [] } }, () => study);
  const { worst_case, ...figures } = study.summary.contrasts[0];
  expect([summary.contrasts, summary.programs]).toEqual([[{ ...figures, better: 'a' }], undefined]);
  expect([figures.better, study.summary.programs]).toEqual([null, ['e']]);
});

test.for([
  [{ a: times(8, 'S'), b: `S S S ${times(5, 'x')}` }, /^The interval excludes 0, but .*too few cases differ/],
  [{ a: times(6, 'S'), b: times(6, 'x'), c: times(6, 'x') }, /^The interval excludes 0, but .*is corrected/],
  [{ a: times(6, 'SSSSS'), b: times(6, 'SSSSx') }, /^The p-value is below 0.05, but the interval includes 0/],
])('a claim says why its interval and its p-value disagree (%#)', ([sketch, reason]) => {
  expect(claimsOf(sketch)[0]).toMatchObject({ finding: 'not_shown', reason: expect.stringMatching(reason) });
});

const SWAPPED = 'analysis.contrasts was [["a","b"]], and is [["a","c"]]';
const THREE = { a: times(6, 'S'), b: times(6, 'S'), c: times(6, 'x') };

test('a contrast that an amendment named is marked, and corrected for all pairs; the planned one stays', () => {
  const { summary } = side(THREE, { ...planned('a c'), history: { amendments: [{ changes: [SWAPPED] }] } });
  expect(listClaims(summary)).toMatchObject([
    { b: 'b', standing: 'planned', among: 1 },
    { b: 'c', standing: 'added', p_value: 1 / 32, p_adjusted: 3 / 32, better: null },
  ]);
  expect(toMarkdown(buildReport(summary, ['contrasts']))).toMatch(/\| b +\| yes .*\| c +\| added later /s);
  expect(claimsOf(THREE, planned('a c'))).toMatchObject([{ standing: 'planned', better: 'a' }]);
});

test('a run that grew from an amended one says so in words, and has its planned contrast', () => {
  const study = side(THREE, planned('a c'));
  study.tries[0].reused_from = 'pilot';
  const { summary } = deriveResults({ ...study, reuse: [{ run: 'pilot', amendments: [SWAPPED] }] });
  expect(listCaveats(summary).find(({ kind }) => kind === 'amended').text).toBe(
    'The earlier run pilot, from which this one grew, was amended: the list of comparisons was a against b, and is a against c.',
  );
  expect(listClaims(summary).map(({ standing }) => standing)).toEqual(['planned', 'added']);
  expect(inWords('analysis.strata was [], and is ["a b","c"]; analysis.primary was "x", and is ["x","y"]')).toBe(
    'the list of strata was empty, and is a b and c; the deciding evaluator was x, and is x and y',
  );
});

test('a study that a command judged says that this was outside the sandbox, in every caption', () => {
  const { caveats, tables } = buildReport(side({ a: 'S' }, { evaluator: { evaluator: null } }).summary);
  expect(caveats[0].text).toBe("The authors' own program e judged, outside the sandbox.");
  expect(tables[0].caption).toContain('outside the sandbox');
});

test('candidates that repeat or came from a cache are named beside the claim, and in every caption', () => {
  const study = side({ a: 'S S', b: 'x x' });
  for (const row of study.tries.slice(0, 2)) row.cached = true;
  for (const row of study.evaluations.slice(0, 2)) row.fingerprint = 'same';
  const { summary } = deriveResults({ ...study, isolation: 'sandbox' });
  expect(listClaims(summary)[0].caveats).toEqual([
    'a answered 2 of 2 attempts from a cache.',
    "a repeated another case's candidate in 2 of 2 attempts.",
  ]);
  expect(buildReport(summary, ['contrasts']).tables[0].caption).toMatch(/from a cache.*repeat/);
});
