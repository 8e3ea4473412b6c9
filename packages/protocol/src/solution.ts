import { z } from 'zod';
import type { Comparison } from './exercise.ts';

/** How a program for the `solution` task is tested. */
export type TestList =
  | { style: 'stdin'; tests: { input: string; output: string }[] }
  /** Arguments and results are JSON text, in which no number has been rounded. Any one of `accepted` is right. */
  | { style: 'call'; function: string; tests: { args: string; accepted: string[] }[] }
  /** Each test is Python code that runs after the program. `prompt` is code that the program goes on from. */
  | { style: 'assert'; function?: string; prompt?: string; tests: string[] };

/** All that is needed to score a program for one case. */
export type HiddenTests = TestList & {
  /** Without it, that of the program. */
  language?: string;
  compare?: Comparison | 'tokens' | 'exact';
  checker?: { file: string; code: string };
};

export const TestOutcome = z.object({
  test: z.int().min(1).describe("Its place among the case's tests."),
  status: z
    .enum(['passed', 'failed', 'timeout', 'memory', 'output-limit', 'crash', 'did-not-build', 'not-run'])
    .describe('How it ended.'),
  time_ms: z.number().min(0).describe('How long it took, in milliseconds.'),
  error: z.string().max(200).optional().describe('What went wrong, in words that quote nothing of the test.'),
  detail: z.string().max(1000).optional().describe('Private, since it may quote the input or the expected output.'),
});
export type TestOutcome = z.infer<typeof TestOutcome>;

export const ExtractedCode = z.object({
  file: z.string().describe('The name under which it was run.'),
  text: z.string().describe('The program.'),
});
export type ExtractedCode = z.infer<typeof ExtractedCode>;
