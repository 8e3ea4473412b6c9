import { z } from 'zod';
import type { Comparison } from './exercise.ts';

/** How a program for the `solution` task is tested. */
export type TestList =
  | { style: 'stdin'; tests: { input: string; output: string }[] }
  /** Arguments and results are JSON text, in which no number has been rounded. Any one of `accepted` is right. */
  | { style: 'call'; function: string; tests: { args: string; accepted: string[] }[] }
  /** Each test is Python code that uses the program. With `unittest`, it defines the class `TestCases`. */
  | ({ style: 'assert' | 'unittest'; function?: string; reference?: string } & CodeTests)
  /**
   * Each test is JSON text of many lists of arguments, on which the program must agree with the reference. `rules` is
   * the source of the class that says when it does, and `task` has its arguments.
   */
  | ({ style: 'inputs'; function: string; reference: string; rules: string; task: object } & CodeTests);

interface CodeTests {
  /** Code that the program goes on from. */
  prompt?: string;
  tests: string[];
}

/** Where a benchmark's own harness runs or judges otherwise than exgen does. */
export interface Harness {
  /** Code that runs before the program, in its module. */
  prelude?: string;
  /** Programs and tests may import numpy. */
  hasNumpy?: boolean;
  /** For each test. */
  timeLimitMs?: number;
  /** For each call within a test, whose own limit is then only a bound on their sum. */
  callLimitMs?: number;
  memoryMb?: number;
  /** A whole program that was saved as one runs without the prompt. */
  isSelfContained?: boolean;
  /** The first test is that of the benchmark which this one extends. The second runs only if that passes. */
  hasBase?: boolean;
  /** The keys of a mapping that is the first argument of a call become integers, if they all can. */
  integerKeys?: boolean;
  /** The result of a call has no tolerance, and an iterator is no list. */
  exactResults?: boolean;
  /** For stdin, where the case has no `compare`. */
  isRightOutput?(output: string, answer: string): boolean;
}

/** All that is needed to score a program for one case. */
export type HiddenTests = TestList &
  Harness & {
    /** Without it, that of the program. */
    language?: string;
    compare?: Comparison | 'tokens' | 'exact';
    checker?: { file: string; code: string };
  };

/** The check that says, for a benchmark that extends another, whether the tests of that one pass. */
export const BASE_CHECK = 'base-tests-pass';

export const TestOutcome = z.object({
  test: z.int().min(1).describe("Its place among the case's tests."),
  status: z
    .enum(['passed', 'failed', 'timeout', 'memory', 'output-limit', 'crash', 'did-not-build', 'not-run'])
    .describe('How it ended.'),
  time_ms: z.number().min(0).describe('How long it took, in milliseconds.'),
  error: z.string().max(200).optional().describe('What went wrong, in words that quote nothing of the test.'),
  detail: z.string().max(1000).optional().describe('It may quote the test, so it is published only with the tests.'),
  output: z.string().max(1000).optional().describe('The start of a wrong answer. Published only with the tests.'),
});
export type TestOutcome = z.infer<typeof TestOutcome>;

export const ExtractedCode = z.object({
  file: z.string().describe('The name under which it was run.'),
  text: z.string().describe('The program.'),
});
export type ExtractedCode = z.infer<typeof ExtractedCode>;
