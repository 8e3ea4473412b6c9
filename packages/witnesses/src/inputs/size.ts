import { allTerms, type Input, type Term } from '@exgen/languages';

const sizes = new WeakMap<Input, number>();

/** How much there is to read in an input. */
export function sizeOf(input: Input): number {
  return sizes.getOrInsertComputed(input, () => {
    const terms = input.flatMap(({ args }) => args.flatMap(allTerms));
    return 10 * input.length + terms.reduce((sum, term) => sum + weight(term), 0);
  });
}

function weight(term: Term): number {
  // A word is read at a glance.
  if (term.kind === 'text') return 3 + (/^\p{L}\p{Ll}{3,9}$/u.test(term.value) ? 3 : term.value.length);
  return term.kind === 'number' ? 2 + `${term.value}`.length + Math.log10(1 + Math.abs(term.value)) / 2 : 3;
}

export function smallestFirst<T>(items: readonly T[], input: (item: T) => Input): T[] {
  const sized = items.map((item) => ({ item, size: sizeOf(input(item)) }));
  return sized.sort((a, b) => a.size - b.size).map(({ item }) => item);
}
