import { criticalValue } from './normal.ts';

export interface RateEstimate {
  rate: number;
  /** Null with a single case. */
  interval: { low: number; high: number; effectiveSize: number } | null;
}

/** Wilson's interval at an effective size, since the repetitions of one case resemble each other. */
export function estimateRate(
  successesPerCase: readonly number[],
  repetitions: number,
  confidence: number,
): RateEstimate {
  const cases = successesPerCase.length;
  const rate = sum(successesPerCase) / (cases * repetitions);
  if (cases < 2) return { rate, interval: null };
  // The padding keeps a perfect result from getting a lower bound below that of a near-perfect one.
  const padded = [0, 1, ...successesPerCase.map((successes) => successes / repetitions)];
  const q = mean(padded);
  const variance = mean(padded.map((share) => (share - q) ** 2));
  const n = Math.min((cases * q * (1 - q)) / variance, cases * repetitions);
  return { rate, interval: { ...wilsonInterval(rate, n, confidence), effectiveSize: n } };
}

/** A rate as reports give it. */
export function countRate(
  successesPerCase: readonly number[],
  repetitions: number,
  confidence: number,
): { planned: number; successes: number; rate: number; low: number | null; high: number | null } {
  const { rate, interval } = estimateRate(successesPerCase, repetitions, confidence);
  const { low = null, high = null } = interval ?? {};
  return { planned: successesPerCase.length * repetitions, successes: sum(successesPerCase), rate, low, high };
}

export function wilsonInterval(rate: number, n: number, confidence: number): { low: number; high: number } {
  const z = criticalValue(confidence);
  const centre = (rate + (z * z) / (2 * n)) / (1 + (z * z) / n);
  const half = (z * Math.sqrt((rate * (1 - rate)) / n + (z * z) / (4 * n * n))) / (1 + (z * z) / n);
  return { low: rate === 0 ? 0 : centre - half, high: rate === 1 ? 1 : centre + half };
}

/** The chance that at least one of k of a case's attempts is a success, averaged over the cases. */
export function passAtK(successesPerCase: readonly number[], repetitions: number, k: number): number {
  return mean(
    successesPerCase.map((successes) => {
      let allFail = 1;
      for (let drawn = 0; drawn < k; drawn++)
        allFail *= Math.max(0, repetitions - successes - drawn) / (repetitions - drawn);
      return 1 - allFail;
    }),
  );
}

/** As for a rate, in which a case has one trial for every k repetitions. */
export function passAtKInterval(
  successesPerCase: readonly number[],
  repetitions: number,
  k: number,
  confidence: number,
): { low: number | null; high: number | null } {
  const trials = repetitions / k;
  const shares = successesPerCase.map((successes) => passAtK([successes], repetitions, k) * trials);
  const { low, high } = countRate(shares, trials, confidence);
  return { low, high };
}

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export function mean(values: readonly number[]): number {
  return sum(values) / values.length;
}
