// Every rating here is made up.
import { describe, expect, test } from 'vitest';
import { cohensKappa, coincidenceMatrix, krippendorffAlpha } from './agreement.ts';
import reference from './fixtures/krippendorff-reference.json' with { type: 'json' };
import { measureReliability, systemRating } from './ratings.ts';
import { drawSample } from './sample.ts';
import { versusRaters } from './versus.ts';

const criterion = (scale, values) => ({ id: 'fit_for_students', scale, levels: values.map((value) => ({ value })) });
const CRITERIA = { ordinal: criterion('rising', [1, 2, 3, 4, 5]), nominal: criterion('yes-no', [1, 0]) };

/** One string for each rater, with a character for each item. */
function itemsOf(raters, caseOf = (at) => at) {
  return [...raters[0]].map((_, at) => ({
    id: `i${at}`,
    case: `c${caseOf(at)}`,
    attempts: [{ system: 's' }],
    ratings: raters.map((row) => ({ levels: row[at] === '.' ? {} : { fit_for_students: Number(row[at]) } })),
  }));
}

const reliability = (raters, metric = 'ordinal', seed = 1) =>
  measureReliability(itemsOf(raters), CRITERIA[metric], 0.95, seed);

describe('alpha', () => {
  test.each(reference.alpha)("matches PyPI's krippendorff: $metric, $name", ({ raters, metric, alpha }) => {
    expect(reliability(raters, metric).alpha).toBeCloseTo(alpha, 12);
  });

  test.each([
    [['12345'], /No item has two/],
    [['12..', '..34'], /No item has two/],
    [['12.', '.54'], /Only one item/],
    [['3335', '333.'], /All ratings are the same/],
  ])('is undefined for %j', (raters, reason) => {
    expect(reliability(raters)).toMatchObject({ alpha: null, low: null, reason: expect.stringMatching(reason) });
  });

  test('has no interval where resampling cannot give one', () => {
    const { raters } = reference.alpha[0];
    const fourCases = itemsOf(raters, (at) => at % 4);
    expect([
      measureReliability(fourCases, CRITERIA.ordinal, 0.95, 1),
      reliability(['1234512345', '1234512345']),
      reliability(['1111111110', '1111111111'], 'nominal'),
    ]).toMatchObject([
      { alpha: expect.closeTo(reference.alpha[0].alpha, 12), low: null, reason: 'An interval needs at least 5 cases.' },
      { alpha: 1, low: null, reason: expect.stringContaining('do not vary') },
      { alpha: expect.closeTo(0, 12), low: null, reason: 'Too few cases differ for an interval.' },
    ]);
  });

  test('has an interval that only the seed changes', () => {
    const [first, again, other] = [1, 1, 2].map((seed) => reliability(reference.alpha[3].raters, 'ordinal', seed));
    expect(again).toEqual(first);
    expect([other.alpha === first.alpha, other.low === first.low]).toEqual([true, false]);
  });

  // Two raters see the quality of two exercises for each case through noise, and cut it into levels.
  test.each([
    ['ordinal', [-1.5, -0.8, 0, 0.8], 1, '194 of 200'],
    ['nominal', [-0.5], 0, '185 of 196'],
  ])('has an interval that covers the true %s value, with 10 cases', (metric, cuts, lowest, inDocs) => {
    let state = 1;
    const uniform = () => {
      state = (state * 48271) % 2147483647;
      return state / 2147483647;
    };
    const normal = () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
    const levelOf = (seen) => lowest + cuts.filter((cut) => seen > cut).length;
    const study = (cases) => {
      const qualities = Array.from({ length: cases }, normal).flatMap((own) => [own + normal(), own + normal()]);
      const rate = () => qualities.map((quality) => levelOf(0.6 * quality + 0.53 * normal()));
      return [rate(), rate()];
    };
    const [one, two] = study(20_000);
    const pairs = one.map((level, at) => [level, two[at]]);
    const levels = CRITERIA[metric].levels.map(({ value }) => value);
    const truth = krippendorffAlpha([coincidenceMatrix(pairs, levels)], metric);
    const intervals = Array.from({ length: 200 }, (_, seed) => {
      const items = itemsOf(study(10), (at) => at >> 1);
      return measureReliability(items, CRITERIA[metric], 0.95, seed);
    }).filter(({ low }) => low !== null);
    const covered = intervals.filter(({ low, high }) => low <= truth && truth <= high).length;
    expect(`${covered} of ${intervals.length}`).toBe(inDocs);
    // 95%, give or take three standard errors of 200 studies.
    expect(Math.abs(covered / intervals.length - 0.95)).toBeLessThan(0.046);
  });
});

test.each(reference.kappa)("kappa matches scikit-learn's for $table", ({ table, kappa }) => {
  expect(cohensKappa(...table)).toBeCloseTo(kappa, 12);
});

test("verdicts are held against the raters' majority, and the rest is counted apart", () => {
  const items = itemsOf(['110011.1', '1000.0.1', '.01....0']);
  const verdicts = [true, true, false, false, false, true, true, undefined];
  expect(versusRaters(items, (item) => verdicts[items.indexOf(item)])).toEqual({
    items: 5,
    accepted_fit: 1,
    accepted_unfit: 1,
    rejected_fit: 1,
    rejected_unfit: 2,
    tied: 1,
    no_verdict: 1,
    agreement: 0.6,
    // By chance they would agree on (2 × 2 + 3 × 3) / 25.
    kappa: expect.closeTo((0.6 - 0.52) / 0.48, 12),
    reason: null,
    disagreements: [
      { item: 'i1', verdict: 'accepted', fit: 1, unfit: 2 },
      { item: 'i4', verdict: 'rejected', fit: 1, unfit: 0 },
    ],
  });
  expect(versusRaters(itemsOf(['11']), () => true)).toMatchObject({ agreement: 1, kappa: null });
  expect(versusRaters(itemsOf(['11']), () => undefined)).toMatchObject({ agreement: null, kappa: null });
});

test('each rated attempt weighs the same, however many rated it', () => {
  const items = itemsOf(['51.', '5..', '2..']);
  items[1].attempts.push({ system: 's' }, { system: 'other' });
  expect(systemRating(items, 's', CRITERIA.ordinal)).toMatchObject({
    attempts: 3,
    mean: (4 + 1 + 1) / 3,
    shares: { 1: expect.closeTo(6 / 9), 2: expect.closeTo(1 / 9), 3: 0, 4: 0, 5: expect.closeTo(2 / 9) },
  });
  expect(systemRating(items, 'none', CRITERIA.ordinal)).toMatchObject({ attempts: 0, mean: null });
});

describe('a sample', () => {
  const OUTCOMES = { s: 'success', r: 'rejected', f: 'failed', o: 'over_limit' };
  /** For each system, a word for each case with a letter for each repetition. */
  const attemptsOf = (systems) =>
    Object.entries(systems).flatMap(([system, cases]) =>
      cases.split(' ').flatMap((letters, at) =>
        [...letters].map((letter, index) => {
          const attempt_id = `${at}.${system}.${index + 1}`;
          const outcome = OUTCOMES[letter];
          return { attempt_id, case: `${at}`, system, repetition: index + 1, outcome, candidate_digest: attempt_id };
        }),
      ),
    );
  const draw = (attempts, design) =>
    drawSample(attempts, { run: 'r', size: 100, seed: 1, from: 'delivered', rubric: [], ...design });
  const casesOf = ({ items }, system) =>
    items.flatMap((item) => (item.attempts[0].system === system ? item.case : [])).sort();
  const uneven = attemptsOf({ a: 'ss sr rs ss ss', b: 'fs rf ss ff oo', dead: 'ff ff ff ff ff' });

  test('takes shared cases first, each once before any twice', () => {
    for (let seed = 0; seed < 20; seed++) {
      const [small, larger] = [7, 8].map((size) => draw(uneven, { size, seed }));
      expect(['a', 'b'].map((system) => casesOf(small, system).join(''))).toEqual(['012', '012']);
      expect(['a', 'b'].map((system) => casesOf(larger, system).join(''))).toEqual(['0122', '0122']);
    }
  });

  test('says what each system had to draw from', () => {
    expect(draw(uneven, { size: 12 }).systems).toEqual([
      { id: 'a', planned: 10, eligible: 10, drawn: 6, paired: 4 },
      { id: 'b', planned: 10, eligible: 4, drawn: 4, paired: 4 },
      { id: 'dead', planned: 10, eligible: 0, drawn: 0, paired: 0 },
    ]);
    expect(draw(uneven, { from: 'successes' }).systems.map(({ drawn }) => drawn)).toEqual([8, 3, 0]);
    expect(() => draw(uneven, { size: 1 })).toThrow('at least 2');
    expect(() => draw(attemptsOf({ a: 'rf' }), { from: 'successes' })).toThrow('nothing to rate');
  });

  test('favours no system by place, and no attempt by verdict or repetition', () => {
    const attempts = attemptsOf({ a: 'sr sr sr sr', b: 'sr sr sr sr' });
    const firsts = Array.from({ length: 800 }, (_, seed) => draw(attempts, { size: 4, seed }).items[0].attempts[0]);
    const counts = [...Map.groupBy(firsts, ({ attempt_id }) => attempt_id).values()].map(({ length }) => length);
    expect(counts).toHaveLength(16);
    // Chi-squared with 15 degrees of freedom passes 37.7 once in a thousand.
    expect(counts.reduce((sum, seen) => sum + (seen - 50) ** 2 / 50, 0)).toBeLessThan(37.7);
  });

  test('shows the same files for a case once, and credits each attempt', () => {
    const { items } = draw(attemptsOf({ a: 'ss s', b: 's s' }).map((row) => ({ ...row, candidate_digest: 'same' })));
    expect(items.map(({ attempts }) => attempts.length).sort()).toEqual([2, 3]);
  });
});
