import type { HiddenTests } from '@exgen/protocol';
import type { ProgramBuilder } from '../io/program.ts';
import type { SuiteOptions, Testable } from '../suite/framework.ts';

/** An assert without its expected literals, and those. */
export interface SplitAssert {
  code: string;
  expected: string[];
}

/** Runs the tests of a dataset that call a function or assert, and those on stdin in the same way. */
export interface FunctionTests {
  /** The file among an exercise's tests that lists the packages to install, one a line. */
  packageList: string;
  /** Its programs take the test on stdin. For a call or asserts, their stdout is the result, and is empty without one. */
  prepare(hidden: HiddenTests, exercise: Testable): Promise<ProgramBuilder>;
  splitAsserts(tests: readonly string[], exercise: Testable, options: SuiteOptions): Promise<SplitAssert[]>;
}
