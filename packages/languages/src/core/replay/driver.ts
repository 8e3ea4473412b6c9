import type { Tree } from '@exgen/files';
import type { Testable } from '../suite/framework.ts';
import type { NewTest, TestStyle } from './new-tests.ts';
import type { Input, Step, Term } from './terms.ts';

/** A copy of the solution in which one file has another text. */
export interface ChangedFile {
  path: string;
  text: string;
}

/**
 * Many inputs for many programs, to run in one process. Each program starts from freshly loaded modules, and the
 * solution runs first. Its effort on an input, counted in steps and never in time, limits that of the others.
 */
export interface Batch {
  inputs: Input[];
  programs: ChangedFile[];
  /** A program that differs on one of so many first inputs gets no further ones. */
  decisive: number;
  /** Nor does one that has differed on so many. */
  most: number;
}

/**
 * Records and replays the calls of one language. Both write JSON lines to `exgen-output.jsonl` in the folder `$HOME`,
 * each line at once, so that a crash loses nothing before it.
 *
 * - A recording has `{ step, outcome }` for each call that comes from outside the program.
 * - A replay has `{ program, input, outcomes }`, with one outcome for each step that ran. The solution is program -1, and
 *   is reported only in a batch without programs. Another program is reported only where it differs from the solution.
 *   `outcomes` is null where the limit on steps was reached. Each program ends with `{ program, isDone: true }`, also
 *   one that does not load.
 */
export interface ReplayDriver {
  /** The program, changed so that it records how it is called. It behaves as before. */
  instrument(program: Tree, exercise: Testable): Promise<Tree>;
  /** As for a `CallDriver`: the framework and the tests by which a batch is run. */
  framework: string;
  tests(own: Tree): Tree;
  /** The files to add to the solution. */
  write(batch: Batch, solution: Tree): Tree | Promise<Tree>;
  /** The most changed programs to try in one check, where each must be compiled. */
  mostPrograms?: number;
  /** A value as code. */
  spell(term: Term, variable: (id: number) => string): string;
  /** A step as an expression. */
  spellStep(step: Step, variable: (id: number) => string): string;
  /** New files for `tests/`, in the framework, the style and the layout of those that are there. */
  writeTests(tests: readonly NewTest[], exercise: Testable, style: TestStyle): Tree | Promise<Tree>;
}
