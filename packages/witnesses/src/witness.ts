import type { Outcome, RecordedInput } from '@exgen/languages';

/** A fair input on which a program differs from the solution. It ends with the step that shows this. */
export interface Witness extends RecordedInput {
  got: Outcome;
  /** The whole input, of the pool or of the tests. */
  source: RecordedInput;
  /** The tests have this input, and do not check its result. */
  isTested: boolean;
}

export function toWitness(source: RecordedInput, step: number, got: Outcome, isTested = false): Witness {
  return {
    input: source.input.slice(0, step + 1),
    outcomes: source.outcomes.slice(0, step + 1),
    got,
    source,
    isTested,
  };
}
