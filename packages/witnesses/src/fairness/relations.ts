// One or two tests put two numbers in one order by chance.
import type { RecordedInput } from '@exgen/languages';
import { distinct } from '../inputs/known.ts';
import type { Domain } from './domain.ts';
import type { Trait } from './traits.ts';

const LEAST_TRIALS = 4;

/**
 * The orders of two arguments that the solution is written for too. Beyond a real bound it gives next to one result,
 * such as the 0 of an empty range, and here its results vary as they do elsewhere.
 */
export function findFreeOrders(domain: Domain, unusual: readonly RecordedInput[]): Trait[] {
  const trials = unusual.flatMap(({ input, outcomes }) => {
    const [trait, ...more] = domain.doubts(input) ?? [];
    return trait && more.length === 0 && domain.mayBeChance(trait) ? { trait, outcome: outcomes.at(-1) } : [];
  });
  return [...Map.groupBy(trials, ({ trait }) => trait)].flatMap(([trait, own]) =>
    distinct(own.map(({ outcome }) => outcome)).length >= Math.max(LEAST_TRIALS, own.length / 3) ? trait : [],
  );
}
