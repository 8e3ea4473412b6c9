import type { KnownInputs } from './known.ts';
import type { Random } from './random.ts';

/** The literals of the solution's source, and the numbers of the statement's ranges. */
export interface Constants {
  numbers: number[];
  texts: string[];
  /** The numbers by which it takes a remainder. */
  divisors: number[];
  /** The solution takes a number apart into its digits. */
  readsDigits: boolean;
}

/** What new inputs are made from. */
export interface Material {
  known: KnownInputs;
  constants: Constants;
  random: Random;
}
