import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { mersenne } from 'pure-rand/generator/mersenne';

/** Seeded, so that a search is the same on every machine. */
export class Random {
  readonly #generator: ReturnType<typeof mersenne>;

  constructor(seed: number) {
    this.#generator = mersenne(seed);
  }

  /** Both ends included. */
  integer(least: number, most: number): number {
    return uniformInt(this.#generator, Math.ceil(least), Math.max(Math.ceil(least), Math.floor(most)));
  }

  pick<T>(items: readonly T[]): T | undefined {
    return items[this.integer(0, items.length - 1)];
  }

  shuffle<T>(items: readonly T[]): T[] {
    const ranked = items.map((item) => ({ item, rank: this.integer(0, 2 ** 30) }));
    return ranked.sort((a, b) => a.rank - b.rank).map(({ item }) => item);
  }
}
