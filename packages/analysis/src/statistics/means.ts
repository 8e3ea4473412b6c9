import { mean, sum, wilsonInterval } from './rate.ts';

export interface MeanEstimate {
  attempts: number;
  cases: number;
  mean: number;
  /** Null with one case, and for an open scale on which the cases do not differ. */
  low: number | null;
  high: number | null;
}

/** A mean over attempts, with an interval for which the case is the unit. `byCase` has no empty list. */
export function estimateMean(
  byCase: readonly (readonly number[])[],
  confidence: number,
  scale?: readonly [least: number, most: number],
): MeanEstimate {
  const values = byCase.flat();
  const centre = mean(values);
  const interval =
    byCase.length < 2
      ? undefined
      : scale
        ? withinScale(byCase, centre, confidence, scale)
        : open(byCase, centre, confidence);
  return { attempts: values.length, cases: byCase.length, mean: centre, low: null, high: null, ...interval };
}

/** The t for which Student's distribution has the mass `confidence` within ±t. */
export function criticalT(confidence: number, freedom: number): number {
  let [low, high] = [0, Math.PI / 2];
  for (let step = 0; step < 60; step++) {
    const angle = (low + high) / 2;
    if (centralMassOfT(angle, freedom) < confidence) low = angle;
    else high = angle;
  }
  return Math.sqrt(freedom) * Math.tan(low);
}

/** As for a rate, which this is for yes and no. Cases of unequal size count as fewer, by Kish's formula. */
function withinScale(
  byCase: readonly (readonly number[])[],
  centre: number,
  confidence: number,
  [least, most]: readonly [number, number],
): { low: number; high: number } {
  const share = (value: number): number => (value - least) / (most - least);
  const padded = [0, 1, ...byCase.map((own) => share(mean(own)))];
  const q = mean(padded);
  const attempts = sum(byCase.map(({ length }) => length));
  const cases = attempts ** 2 / sum(byCase.map(({ length }) => length ** 2));
  const size = (cases * q * (1 - q)) / mean(padded.map((each) => (each - q) ** 2));
  const isYesOrNo = byCase.every((own) => own.every((value) => value === least || value === most));
  const { low, high } = wilsonInterval(share(centre), isYesOrNo ? Math.min(size, attempts) : size, confidence);
  return { low: least + low * (most - least), high: least + high * (most - least) };
}

/** Student's t, with the cluster-robust standard error. */
function open(
  byCase: readonly (readonly number[])[],
  centre: number,
  confidence: number,
): { low: number; high: number } | undefined {
  const cases = byCase.length;
  const squares = sum(byCase.map((own) => (sum(own) - own.length * centre) ** 2));
  const error = Math.sqrt((squares * cases) / (cases - 1)) / sum(byCase.map(({ length }) => length));
  // An interval of no width would claim a certainty that a few cases cannot give.
  if (error <= 1e-12 * Math.abs(centre)) return undefined;
  const half = criticalT(confidence, cases - 1) * error;
  return { low: centre - half, high: centre + half };
}

/** The finite series for whole degrees of freedom, in the angle atan(t / √freedom). */
function centralMassOfT(angle: number, freedom: number): number {
  const [sine, cosine] = [Math.sin(angle), Math.cos(angle)];
  const isOdd = freedom % 2 === 1;
  let [total, term] = [0, isOdd ? cosine : 1];
  for (let power = isOdd ? 1 : 0; power < freedom; power += 2) {
    total += term;
    term *= (cosine * cosine * (power + 1)) / (power + 2);
  }
  return isOdd ? (2 / Math.PI) * (angle + sine * total) : sine * total;
}
