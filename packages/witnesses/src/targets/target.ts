import type { Tree } from '@exgen/files';
import type { Deviation, Input, Outcome, RecordedInput } from '@exgen/languages';

/** A program to compare with the solution. `changed` is its one file that differs, if it is a mutant. */
export interface Program {
  files: Tree;
  changed?: string;
  /** Which one to be, if the files hold several mutants. */
  mutant?: number;
}

/** How an exercise's programs are given inputs: by calls, or on stdin. */
export interface Target {
  tested: readonly RecordedInput[];
  /** Of the statement. */
  examples: readonly RecordedInput[];
  /** Of the statement's promises, as a solver gave them. */
  promised?: readonly RecordedInput[];
  /** Of a kind that the statement describes, and that no known input shows. */
  described?: readonly Input[];
  /** `tested` has every input of every test. */
  isComplete: boolean;
  /** Trying a program on the tests' inputs costs far less than running the tests. */
  isCheap: boolean;
  /** How many new inputs a search tries. */
  effort: number;
  /** Where a deviation is a difference by the exercise's own comparison, whatever the rules for results say. */
  judgesItself: boolean;
  /** Whether the input can be given to a program. */
  accepts(input: Input): boolean;
  /** Undefined where the solution crashes or hangs. */
  observe(inputs: readonly Input[]): Promise<(Outcome[] | undefined)[]>;
  /** Whether the solution gives the same again when all that should not matter is changed. */
  repeats(observed: readonly RecordedInput[]): Promise<boolean[]>;
  /** Where each program deviates, in order. It is tried no further after one of the `decisive` first inputs. */
  compare(
    programs: readonly Program[],
    observed: readonly RecordedInput[],
    limits: { decisive: number; most: number },
  ): Promise<(Deviation[] | undefined)[]>;
  /** The text on stdin. */
  textOf?(input: Input): string;
  /** Undefined for a text on stdin that is not in the format of the tests. */
  fromText?(text: string): Input | undefined;
  /** In one line, as code or as quoted text. */
  showInput(input: Input): string;
  showOutcome(outcome: Outcome): string;
}
