import { z } from 'zod';
import { type DatasetFormat, type Fields, type FormatTests, isText, parseFields, programs } from '../format.ts';

const Tests = z.object({
  test_list: z.array(z.string().regex(/\S/, 'Write an assert statement.')).nullish(),
  test_setup_code: z.string().nullish(),
  test_imports: z.array(z.string()).nullish(),
  entry_point: z.string().nullish(),
  code: z.string().nullish(),
});

export const mbpp: DatasetFormat = {
  id: 'mbpp',
  name: 'MBPP',
  detect: (row) => Boolean(row.test_list),
  idFields: ['task_id'],
  // No published score counts the challenge tests.
  testFields: ['test_list', 'challenge_test_list'],
  solutionFields: ['code'],
  toCase(row) {
    const [task, tests] = [taskOf(row), [row.test_list].flat().join('\n')];
    return { brief: task && `${task} Your code should pass these tests:\n\n${tests}\n`, ...testedFunction(row) };
  },
  usualPrompt: ({ brief }) => `You are an expert Python programmer, and here is your task: ${brief}`,
  tests: readAsserts,
  references: (row) => programs(null, row.code),
};

export function taskOf({ prompt, text }: Fields): string | undefined {
  return [prompt, text].find(isText);
}

export function readAsserts(row: Fields): Extract<FormatTests, { style: 'assert' | 'unittest' }> {
  const { test_list, test_setup_code, test_imports, entry_point, code } = parseFields(Tests, row);
  return {
    style: 'assert',
    function: entry_point ?? undefined,
    // In one script with its tests, the program has their imports too.
    prompt: test_imports?.join('\n') || undefined,
    reference: code ?? undefined,
    tests: (test_list ?? []).map((each) => `${test_setup_code ?? ''}\n${each.trim()}\n`),
    hasNumpy: true,
  };
}

/** MBPP names the function only in its tests and its solution. This is its `def` line. */
export function testedFunction({ test_list, code }: Fields): { entry_point: string; starter: string } | undefined {
  if (!Array.isArray(test_list) || typeof code !== 'string') return undefined;
  const words = new Set(String(test_list[0]).split(/\W+/));
  return [...code.matchAll(/^def +(\w+) *\(.{0,400}?\)(?: *->[^:\n]+)? *:/gm)]
    .map(([head, name = '']) => ({ entry_point: name, starter: `${head}\n` }))
    .findLast(({ entry_point }) => words.has(entry_point));
}
