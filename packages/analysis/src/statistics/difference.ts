import { estimateRate, mean, sum } from './rate.ts';

export interface DifferenceEstimate {
  difference: number;
  interval: { low: number; high: number } | null;
  pValue: number;
}

/** The difference of two rates, paired by case (MOVER). `a` and `b` have the successes per case, in one order. */
export function estimateDifference(
  a: readonly number[],
  b: readonly number[],
  repetitions: number,
  confidence: number,
): DifferenceEstimate {
  const [first, second] = [estimateRate(a, repetitions, confidence), estimateRate(b, repetitions, confidence)];
  const difference = first.rate - second.rate;
  const pValue = signFlipTest(a.map((successes, index) => successes - (b[index] ?? 0)));
  if (!first.interval || !second.interval) return { difference, interval: null, pValue };
  const rho = (correlation(a, b) * (a.length - 2)) / a.length;
  const arm = (x: number, y: number): number => Math.sqrt(Math.max(0, x * x + y * y - 2 * rho * x * y));
  const low = difference - arm(first.rate - first.interval.low, second.interval.high - second.rate);
  const high = difference + arm(first.interval.high - first.rate, second.rate - second.interval.low);
  return { difference, interval: { low: Math.max(-1, low), high: Math.min(1, high) }, pValue };
}

/** The rule for every claim: the interval excludes 0, and the corrected p-value agrees. */
export function isClear(interval: DifferenceEstimate['interval'], pAdjusted: number, confidence: number): boolean {
  return interval !== null && (interval.low > 0 || interval.high < 0) && pAdjusted < 1 - confidence;
}

/** The fewest cases with which `isClear` can be true: when all differ one way, p is 2 / 2^cases before Holm's correction. */
export function fewestCases(contrasts: number, confidence: number): number {
  let cases = 1;
  while (contrasts * 2 ** (1 - cases) >= 1 - confidence) cases++;
  return cases;
}

/** The exact two-sided p-value of whole-numbered differences, each of whose signs is a fair coin under the null. */
export function signFlipTest(differences: readonly number[]): number {
  const sizes = differences.map(Math.abs).filter((size) => size > 0);
  const [total, observed] = [sum(sizes), Math.abs(sum(differences))];
  if (observed === 0) return 1;
  // chance[s]: that the sizes which get a plus sign add up to s. Only the lower tail is needed.
  const chance = new Float64Array((total - observed) / 2 + 1);
  chance[0] = 1;
  for (const size of sizes) {
    for (let s = chance.length - 1; s >= 0; s--)
      chance[s] = ((chance[s] ?? 0) + (s >= size ? (chance[s - size] ?? 0) : 0)) / 2;
  }
  return Math.min(1, 2 * sum([...chance]));
}

/** Holm's correction, in the order of `pValues`. Where it is for `among` tests, the others count as showing nothing. */
export function holm(pValues: readonly number[], among = pValues.length): number[] {
  const ascending = pValues.toSorted((a, b) => a - b);
  let floor = 0;
  const adjusted = ascending.map((p, rank) => (floor = Math.max(floor, Math.min(1, p * (among - rank)))));
  return pValues.map((p) => adjusted[ascending.indexOf(p)] ?? 1);
}

function correlation(a: readonly number[], b: readonly number[]): number {
  const centre = (values: readonly number[]): number[] => {
    const middle = mean(values);
    return values.map((value) => value - middle);
  };
  const dot = (x: number[], y: number[]): number => sum(x.map((value, index) => value * (y[index] ?? 0)));
  const [x, y] = [centre(a), centre(b)];
  const scale = Math.sqrt(dot(x, x) * dot(y, y));
  return scale === 0 ? 0 : dot(x, y) / scale;
}
