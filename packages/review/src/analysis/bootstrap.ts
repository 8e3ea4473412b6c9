import { centralMass, criticalValue } from '@exgen/analysis';

const RESAMPLES = 2000;
const FEWEST_CASES = 5;
const MOST_UNDEFINED = 0.05;

export type Bootstrapped = { low: number; high: number; reason: null } | { low: null; high: null; reason: string };

/** A percentile interval over resampled cases. `statistic` gives null where it is undefined. */
export function bootstrapInterval<Case>(
  cases: readonly Case[],
  statistic: (cases: readonly Case[]) => number | null,
  confidence: number,
  seed: number,
): Bootstrapped {
  const none = (reason: string): Bootstrapped => ({ low: null, high: null, reason });
  if (cases.length < FEWEST_CASES) return none(`An interval needs at least ${FEWEST_CASES} cases.`);
  const random = generator(seed);
  const resample = (): Case[] => cases.map(() => cases[Math.floor(random() * cases.length)] as Case);
  const values = Array.from({ length: RESAMPLES }, () => statistic(resample()))
    .filter((value) => value !== null)
    .sort((a, b) => a - b);
  if (values.length < RESAMPLES * (1 - MOST_UNDEFINED)) return none('Too few cases differ for an interval.');
  const cut = Math.floor(values.length * widenedTail(confidence, cases.length));
  const [low, high] = [values[cut] as number, values.at(-1 - cut) as number];
  // An interval of no width would claim a certainty that a few cases cannot give.
  return high - low < 1e-9 ? none('The resamples do not vary, so they give no interval.') : { low, high, reason: null };
}

/** Plain percentiles are too narrow for few cases. These lie as far out as those of Student's t would. */
function widenedTail(confidence: number, cases: number): number {
  const [z, freedom] = [criticalValue(confidence), cases - 1];
  // The first terms of the series for t's quantile.
  const t = z + (z ** 3 + z) / (4 * freedom) + (5 * z ** 5 + 16 * z ** 3 + 3 * z) / (96 * freedom ** 2);
  return Math.max(0, 1 - centralMass(Math.min(9, t * Math.sqrt(cases / freedom)))) / 2;
}

/** Uniform in [0, 1): a counter, with its bits mixed. */
function generator(seed: number): () => number {
  let counter = seed | 0;
  return () => {
    counter = (counter + 0x9e3779b9) | 0;
    let bits = Math.imul(counter ^ (counter >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  };
}
