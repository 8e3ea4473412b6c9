import type { Tree } from '@exgen/files';
import type { NewTest, SuiteResult, TestStyle } from '@exgen/languages';

/** How `exgen strengthen` adds tests to an exercise of one format. Paths in a `Tree` are those within `tests/`. */
export interface TestWriter {
  /** The new and the changed files. Default: the language's usual ones. */
  write?(tests: readonly NewTest[], style: TestStyle, tools: WritingTools): WrittenTests | Promise<WrittenTests>;
  /** What becomes of them in the original. Default: each goes beside a test. */
  place?(files: Tree): PlacedTests;
}

interface WrittenTests {
  files: Tree;
  /** How many tests they have, if some could not be written. */
  count?: number;
}

interface WritingTools {
  /** The files that the language would write. */
  usualFiles(): Tree | Promise<Tree>;
  /** Runs the solution on the tests with these files. */
  run(files: Tree): Promise<SuiteResult>;
}

export interface PlacedTests {
  /** Relative to the exercise's folder. `before` is the text of one that exists, and has to change. */
  files: { path: string; text: string; before?: string }[];
  notes: string[];
  /** In place of files: what the user is to paste. */
  paste?: string;
}
