import type { Term } from '@exgen/languages';
import type { Material } from './material.ts';
import type { Random } from './random.ts';

type NumberTerm = Extract<Term, { kind: 'number' }>;

/** Other numbers for a position: first those at a boundary, then any. `neighbours` are the numbers and lengths beside it. */
export function varyNumber(
  term: NumberTerm,
  path: string,
  neighbours: readonly number[],
  { known, constants, random }: Material,
): { boundaries: Term[]; others: Term[] } {
  const { value } = term;
  const seen = known.numbersAt(path);
  const decimals = Math.min(
    4,
    Math.max(term.isFloat ? 1 : 0, ...seen.map((each) => `${each}`.split('.')[1]?.length ?? 0)),
  );
  const unit = 10 ** -decimals;
  const around = (center: number): number[] => [center, center - unit, center + unit];
  const [least, most] = [Math.min(value, ...seen), Math.max(value, ...seen)];
  const [constant = 0, neighbour = 0] = [random.pick(constants.numbers), random.pick(neighbours)];
  const multiples = constants.divisors.flatMap((each) =>
    [0, 1].map((more) => (Math.floor(value / each) + more) * each),
  );
  const boundaries = [
    0,
    1,
    -1,
    ...constants.numbers.flatMap(around),
    ...multiples,
    ...neighbours.slice(0, 4).flatMap(around),
  ];
  const others = [
    ...[...around(value), -value, value * 2, value / 2, value * 10, Math.trunc(value / 10), random.pick(seen) ?? value],
    ...[random.integer(0, 9), random.integer(2, 9), neighbour, constant - neighbour, constant / (neighbour || 1)],
    ...[value + constant - neighbours.reduce((sum, each) => sum + each, value), constant * random.integer(2, 9)],
    ...[0, 1].map(() => (most - least < 2 ** 40 ? random.integer(least / unit, most / unit) * unit : value)),
    10 ** Math.trunc(Math.log10(Math.abs(value) || 1)) * (Math.sign(value) || 1),
    // Of several digits, among which some are the same.
    ...(constants.readsDigits ? [9, 4, 2].map((most) => withDigits(random.integer(2, 5), most, random)) : []),
  ];
  const toTerms = (numbers: number[]): Term[] =>
    [...new Set(numbers.map((each) => Number(each.toFixed(decimals)) + 0))]
      .filter((each) => each !== value && Math.abs(each) <= Math.max(2 ** 31 - 1, Math.abs(least), Math.abs(most)))
      .map((each) => ({ ...term, value: each, ...(!Number.isInteger(each) && { isFloat: true }) }));
  return { boundaries: toTerms(boundaries), others: toTerms(others) };
}

function withDigits(length: number, spread: number, random: Random): number {
  const least = random.integer(0, 9 - spread);
  return Number(Array.from({ length }, () => least + random.integer(0, spread)).join(''));
}
