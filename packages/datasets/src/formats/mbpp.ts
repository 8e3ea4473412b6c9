import { z } from 'zod';
import { type DatasetFormat, type Fields, isText, parseFields, programs, usesOnly } from './format.ts';

const Tests = z.object({
  test_list: z.array(z.string().regex(/\S/, 'Write an assert statement.')),
  test_setup_code: z.string().nullish(),
  test_imports: z.array(z.string()).nullish(),
  entry_point: z.string().nullish(),
});

export const mbpp: DatasetFormat = {
  id: 'mbpp',
  detect: (row) => Boolean(row.test_list) && usesOnly(row, 'task_id', 'prompt', 'text', 'test_list', 'code'),
  idFields: ['task_id'],
  toCase: (row) => ({ brief: [row.prompt, row.text].find(isText), ...testedFunction(row) }),
  tests(row) {
    const { test_list, test_setup_code, test_imports, entry_point } = parseFields(Tests, row);
    const setUp = [...(test_imports ?? []), test_setup_code ?? ''].join('\n');
    const tests = test_list.map((each) => `${setUp}\n${each.trim()}\n`);
    return { style: 'assert', function: entry_point ?? undefined, tests };
  },
  samples: (row) => programs(null, row.code),
};

/** MBPP names the function only in its tests and its solution, and no system could guess it. This is its `def` line. */
function testedFunction({ test_list, code }: Fields): { entry_point: string; starter: string } | undefined {
  if (!Array.isArray(test_list) || typeof code !== 'string') return undefined;
  const words = new Set(String(test_list[0]).split(/\W+/));
  return [...code.matchAll(/^def +(\w+) *\(.{0,400}?\)(?: *->[^:\n]+)? *:/gm)]
    .map(([head, name = '']) => ({ entry_point: name, starter: `${head}\n` }))
    .findLast(({ entry_point }) => words.has(entry_point));
}
