import { expect, test } from 'vitest';
import { summarise } from '../summary.ts';
import { estimateDifference } from './difference.ts';
import { estimateRate, mean, sum } from './rate.ts';
import { ASSUMED, detectableDifference, drawSuccesses, seededRandom } from './simulation.ts';

const CASES = 19;
const DRAWS = 4000;
const RATES = [0.05, 0.25, 0.5, 0.75, 0.95];
const SETTINGS = [1, 3, 5].flatMap((repetitions) =>
  [0.05, 0.3, 0.7].map((correlation) => ({ repetitions, correlation })),
);

const cases = (draw, length = CASES) => Array.from({ length }, draw);
const shareOf = (draws, happens) => sum(cases(() => Number(happens()), draws)) / draws;
const covers = ({ low, high }, truth) => low <= truth && truth <= high;

/** Some systems meet one case. With `isShared` it is as hard for each, and the first rate must be the highest. */
function drawCase(random, { repetitions, correlation }, rates, isShared) {
  if (!isShared) return rates.map((rate) => drawSuccesses(random, repetitions, rate, correlation));
  const weight = 1 / correlation - 1;
  let [drawn, won] = [0, 0];
  const draw = (rate) => {
    const isWon = random() * (weight + drawn++) < weight * rates[0] + won;
    won += Number(isWon);
    return Number(isWon && random() < rate / rates[0]);
  };
  return rates.map((rate) => sum(cases(() => draw(rate), repetitions)));
}

/** The summary of a study with these successes for each case and system. */
function summaryOf(successes, repetitions, contrasts = []) {
  const systems = successes[0].map((_, at) => ({ id: `s${at}` }));
  const plan = {
    dataset: {},
    repetitions,
    systems,
    cases: successes.map((_, at) => ({ id: `c${at}` })),
    evaluators: [],
    analysis: { confidence: 0.95, contrasts, strata: [] },
  };
  const rows = successes.flatMap((each, at) =>
    each.flatMap((won, system) =>
      cases(() => ({ case: `c${at}`, system: `s${system}`, outcome: 'success', tries: 0 }), won),
    ),
  );
  return summarise(plan, 'sandbox', rows, { checks: () => [], tries: () => [], prices: () => [], changes: [] });
}

test('the simulated cases have the mean and the variance of a beta-binomial', () => {
  const random = seededRandom(7);
  const draws = cases(() => drawSuccesses(random, 5, 0.3, 0.4), 100_000);
  expect(mean(draws)).toBeCloseTo(5 * 0.3, 1);
  expect(mean(draws.map((each) => (each - 1.5) ** 2))).toBeCloseTo(5 * 0.3 * 0.7 * (1 + 4 * 0.4), 1);
});

test('the 95% interval of a rate covers it at 19 cases, and one that takes attempts for independent does not', () => {
  const random = seededRandom(1);
  const coverage = (estimate) =>
    SETTINGS.flatMap(({ repetitions, correlation }) =>
      RATES.map((rate) =>
        shareOf(DRAWS, () => {
          const successes = cases(() => drawSuccesses(random, repetitions, rate, correlation));
          return covers(estimate(successes, repetitions).interval, rate);
        }),
      ),
    );
  const ours = coverage((successes, repetitions) => estimateRate(successes, repetitions, 0.95));
  const naive = coverage((successes, r) =>
    estimateRate(
      cases((_, at) => Number(at < sum(successes)), CASES * r),
      1,
      0.95,
    ),
  );
  // The reference simulation gave 96.0% on average and 92.6% at worst; one setting has a standard error of 0.4 points.
  expect(Math.abs(mean(ours) - 0.96)).toBeLessThan(0.01);
  expect(Math.min(...ours)).toBeGreaterThan(0.926 - 3 * 0.004);
  expect(Math.min(...naive)).toBeLessThan(0.8);
});

test('the 95% interval of a difference covers it', () => {
  const random = seededRandom(2);
  const coverageOf = (setting, rates, isShared) =>
    shareOf(DRAWS / 2, () => {
      const drawn = cases(() => drawCase(random, setting, rates, isShared));
      const [a, b] = [0, 1].map((side) => drawn.map((pair) => pair[side]));
      return covers(estimateDifference(a, b, setting.repetitions, 0.95).interval, rates[0] - rates[1]);
    });
  const pairs = [
    [0.05, 0.05],
    [0.25, 0.05],
    [0.5, 0.5],
    [0.75, 0.5],
    [0.95, 0.75],
  ];
  const [shared, apart] = [true, false].map((isShared) =>
    SETTINGS.flatMap((setting) => pairs.map((rates) => coverageOf(setting, rates, isShared))),
  );
  const extreme = coverageOf(SETTINGS[0], [0.95, 0.05], false);
  // The reference gave 97.6% and 92.3%; one setting has a standard error of 0.6 points.
  expect(Math.abs(mean(shared) - 0.976)).toBeLessThan(0.01);
  expect(Math.min(...shared, ...apart)).toBeGreaterThan(0.923 - 3 * 0.006);
  expect(mean(apart)).toBeGreaterThan(0.95);
  // The weak spot that docs/methodology.md names.
  expect(extreme).toBeCloseTo(0.9, 1);
});

test.for([2, 4])('of %i equal systems, one is called better in at most 5% of studies', (systems) => {
  const random = seededRandom(3);
  const alarms = SETTINGS.flatMap((setting) =>
    [false, true].map((isShared) =>
      shareOf(2000 / systems, () => {
        const successes = cases(() =>
          drawCase(
            random,
            setting,
            cases(() => 0.5, systems),
            isShared,
          ),
        );
        return summaryOf(successes, setting.repetitions).contrasts.some(({ better }) => better);
      }),
    ),
  );
  expect(Math.max(...alarms)).toBeLessThanOrEqual(0.05);
  expect(mean(alarms)).toBeGreaterThan(0);
});

test('fresh studies find the detectable difference in 80% of cases, and a smaller one less often', () => {
  const random = seededRandom(4);
  const { difference } = detectableDifference({ cases: CASES, repetitions: 3, confidence: 0.95, contrasts: 1 });
  const setting = { repetitions: 3, correlation: ASSUMED.within_case_correlation };
  const power = (gap) =>
    shareOf(2000, () => {
      const successes = cases(() => drawCase(random, setting, [0.5 + gap / 2, 0.5 - gap / 2], false));
      return summaryOf(successes, 3).contrasts[0].better === 's0';
    });
  expect(Math.abs(power(difference) - 0.8)).toBeLessThan(0.04);
  expect(power(difference - 0.05)).toBeLessThan(0.75);
});

test('the detectable difference follows the design', () => {
  const of = (cases, contrasts = 1) =>
    detectableDifference({ cases, repetitions: 1, confidence: 0.95, contrasts }).difference;
  // No p-value from n cases is below 2 / 2^n.
  expect([of(5), of(6, 2)]).toEqual([null, null]);
  expect(of(6)).toBeGreaterThan(0.9);
  expect(of(40, 6)).toBeGreaterThan(of(40));
  // The normal approximation: (1.96 + 0.84) × √(2 × 0.25 / 10,000) = 0.0198. The exact test is a little weaker.
  expect(of(10_000)).toBeGreaterThanOrEqual(0.0198);
  expect(of(10_000)).toBeLessThan(0.023);
});
