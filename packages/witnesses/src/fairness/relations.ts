// In one or two tests, a number is below another, or among the items of a list, by chance.
import type { RecordedInput } from '@exgen/languages';
import { distinct } from '../inputs/known.ts';
import type { Domain } from './domain.ts';
import type { Trait } from './traits.ts';

const LEAST_TRIALS = 4;

/**
 * Of the doubts about these inputs, those that the solution is written for. Beyond a real bound it gives next to one result,
 * such as the 0 of an empty range, and here its results vary as they do elsewhere.
 */
export function findChanceRelations(domain: Domain, unusual: readonly RecordedInput[]): Trait[] {
  const trials = unusual.flatMap(({ input, outcomes }) => {
    return (domain.doubts(input) ?? []).map((trait) => ({ trait, outcome: outcomes.at(-1) }));
  });
  return [...Map.groupBy(trials, ({ trait }) => trait)].flatMap(([trait, own]) =>
    distinct(own.map(({ outcome }) => outcome)).length >= Math.max(LEAST_TRIALS, own.length / 3) ? trait : [],
  );
}
