import { sum, wilsonInterval } from './rate.ts';

type Counts = Record<'a' | 'b', readonly number[]>;

/** Two systems' successes per case, in one order. `missing` has their attempts without a result, likewise. */
export interface Pair extends Counts {
  missing?: Counts;
}

/** The sums of a, a², b, b² and ab over the cases, which are all that the interval of a difference depends on. */
type Sums = [number, number, number, number, number];

interface Filling {
  sums: Sums;
  low: number;
  /** The last case in which it departs from the least favourable one, and the filling before that. */
  step?: { at: number; a: number; b: number; from: Filling };
}

/** Shared among the cases with a missing result. Where there are more, the search follows the weakest. */
const MOST_FILLINGS = 100_000;

/** Every missing result of the side that is behind succeeds, and none of the other's. No filling has a larger p. */
export function leastFavourable({ a, b, missing }: Pair): Counts {
  const fill = (own: readonly number[], gaps?: readonly number[]): number[] =>
    own.map((n, at) => n + (gaps?.[at] ?? 0));
  return sum(a) > sum(b) ? { a, b: fill(b, missing?.b) } : { a: fill(a, missing?.a), b };
}

/**
 * Results for the missing attempts under which the interval includes 0. Unlike the p-value, it is not always weakest
 * with the least favourable ones: others can spread the cases, or lower the correlation, and so widen it.
 */
export function undoingFilling(pair: Pair, repetitions: number, confidence: number): Counts | undefined {
  const { missing } = pair;
  if (!missing) return undefined;
  if (sum(pair.a) < sum(pair.b)) {
    const found = undoingFilling({ ...swap(pair), missing: swap(missing) }, repetitions, confidence);
    return found && swap(found);
  }
  const start = leastFavourable(pair);
  const cases = start.a.length;
  const widest = (own: readonly number[]): { low: number; high: number } =>
    wilsonInterval(sum(own) / (cases * repetitions), cases, confidence);
  if (widest(start.a).low > widest(start.b).high) return undefined;

  const sums = start.a.reduce<Sums>((all, a, at) => add(all, a, start.b[at] ?? 0), [0, 0, 0, 0, 0]);
  const most = MOST_FILLINGS / missing.a.filter((gaps, at) => gaps + (missing.b[at] ?? 0) > 0).length;
  let fillings: Filling[] = [{ sums, low: lowerEnd(sums, cases, repetitions, confidence) }];
  for (const [at, first] of start.a.entries()) {
    const [second, gapsA, gapsB] = [start.b[at] ?? 0, missing.a[at] ?? 0, missing.b[at] ?? 0];
    if (gapsA + gapsB === 0) continue;
    const next = new Map<string, Filling>();
    for (const from of fillings.slice(0, Math.ceil(most / (gapsA + 1) / (gapsB + 1))))
      for (let a = first; a <= first + gapsA; a++)
        for (let b = second - gapsB; b <= second; b++) {
          const sums = add(add(from.sums, first, second, -1), a, b);
          next.set(sums.join(), {
            sums,
            low: lowerEnd(sums, cases, repetitions, confidence),
            step: { at, a, b, from },
          });
        }
    fillings = [...next.values()].sort((x, y) => x.low - y.low);
    if (fillings[0] && fillings[0].low <= 0) return apply(fillings[0], start);
  }
  return undefined;
}

function swap({ a, b }: Counts): Counts {
  return { a: b, b: a };
}

function add([sa, saa, sb, sbb, sab]: Sums, a: number, b: number, sign = 1): Sums {
  return [sa + sign * a, saa + sign * a * a, sb + sign * b, sbb + sign * b * b, sab + sign * a * b];
}

function apply(filling: Filling, start: Counts): Counts {
  const [a, b] = [[...start.a], [...start.b]];
  for (let { step } = filling; step; { step } = step.from) [a[step.at], b[step.at]] = [step.a, step.b];
  return { a, b };
}

/** That of `estimateDifference`, in a time that does not grow with the cases. */
function lowerEnd([sa, saa, sb, sbb, sab]: Sums, cases: number, repetitions: number, confidence: number): number {
  const arm = (total: number, squares: number, end: 'low' | 'high'): number => {
    const q = (total / repetitions + 1) / (cases + 2);
    const variance = (squares / repetitions ** 2 + 1) / (cases + 2) - q * q;
    const n = Math.min((cases * q * (1 - q)) / variance, cases * repetitions);
    const rate = total / (cases * repetitions);
    return Math.abs(rate - wilsonInterval(rate, n, confidence)[end]);
  };
  const [x, y] = [arm(sa, saa, 'low'), arm(sb, sbb, 'high')];
  const scale = Math.sqrt((cases * saa - sa * sa) * (cases * sbb - sb * sb));
  const rho = scale === 0 ? 0 : (((cases * sab - sa * sb) / scale) * (cases - 2)) / cases;
  return (sa - sb) / (cases * repetitions) - Math.sqrt(Math.max(0, x * x + y * y - 2 * rho * x * y));
}
