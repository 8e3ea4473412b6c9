import { type Case, type EvaluationRow, ExgenError, type HiddenTests, type TestOutcome } from '@exgen/protocol';
import { clip } from './format.ts';

export interface FailedTest {
  test: number;
  error: string;
  /** Its input, what was expected and what came, by their labels. Empty when the tests are withheld. */
  facts: [label: string, text: string][];
}

const [MOST_TESTS, LONGEST_TEXT] = [2, 1000];

/** The first tests that a program ran and failed. `whole` is its case, if the release has the tests. */
export async function failedTests(
  { test_results = [] }: EvaluationRow,
  whole: Case | undefined,
): Promise<FailedTest[]> {
  const failed = test_results.filter(({ status }) => !['passed', 'not-run', 'did-not-build'].includes(status));
  const hidden = whole && failed.length > 0 ? await readTests(whole) : undefined;
  // An evaluator of the user's may have run other tests than the case's.
  const own = hidden?.tests.length === test_results.length ? hidden : undefined;
  return failed.slice(0, MOST_TESTS).map((outcome) => ({
    test: outcome.test,
    error: outcome.error ?? `It ended as “${outcome.status}”.`,
    facts: Object.entries({ ...(own && describeTest(own, outcome.test - 1)), ...describeResult(outcome) }).flatMap(
      ([label, text]) => (text === undefined ? [] : [[label, clip(text.replace(/\n$/, ''), LONGEST_TEXT)]]),
    ),
  }));
}

async function readTests(whole: Case): Promise<HiddenTests | undefined> {
  const { readHiddenTests } = await import('@exgen/datasets');
  try {
    return readHiddenTests(whole);
  } catch (error) {
    if (error instanceof ExgenError) return undefined;
    throw error;
  }
}

function describeTest(hidden: HiddenTests, at: number): Record<string, string | undefined> {
  switch (hidden.style) {
    case 'stdin':
      return { Input: hidden.tests[at]?.input, Expected: hidden.tests[at]?.output };
    case 'call': {
      const { args = '', accepted = [] } = hidden.tests[at] ?? {};
      return { Input: `${hidden.function}(${args.trim().slice(1, -1)})`, Expected: accepted.at(-1) };
    }
    case 'assert':
    case 'unittest':
      return { Test: hidden.tests[at] };
    // One test is hundreds of inputs, and the result names the one that failed.
    case 'inputs':
      return {};
  }
}

/** A long answer may differ only beyond what is shown of it. */
function describeResult({ output, detail }: TestOutcome): Record<string, string | undefined> {
  const isPlain = output !== undefined && !output.trim().includes('\n') && output.length < 80;
  return output === undefined ? { Got: detail } : { Got: output, Difference: isPlain ? undefined : detail };
}
