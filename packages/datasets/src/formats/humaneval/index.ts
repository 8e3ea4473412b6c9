import { ExgenError } from '@exgen/protocol';
import { z } from 'zod';
import { askAsEvalPlus } from '../evalplus/index.ts';
import { type DatasetFormat, isText, parseFields, programs } from '../format.ts';

const Tests = z.object({
  test: z.string(),
  entry_point: z.string(),
  starter: z.string().nullish(),
  canonical_solution: z.string().nullish(),
});

export const humanEval: DatasetFormat = {
  id: 'humaneval',
  name: 'HumanEval',
  detect: (row) => isText(row.test) && Boolean(row.entry_point),
  idFields: ['task_id'],
  testFields: ['test'],
  solutionFields: ['canonical_solution'],
  toCase: (row) => ({ brief: row.prompt, starter: row.prompt ?? row.brief }),
  // Its own harness has a model continue the prompt, which a chat cannot.
  usualPrompt: ({ brief }) => askAsEvalPlus(brief),
  tests(row) {
    if (!isText(row.test)) return undefined;
    const { test, entry_point, starter, canonical_solution } = parseFields(Tests, row);
    if (!/^def +check\b/m.test(test))
      throw new ExgenError('input', 'Its "test" does not define check(candidate), so none of it would run.');
    // The whole check is one test: its asserts share state, and some are true of a function that does nothing.
    const tests = [`${test}\n\ncheck(${entry_point})\n`];
    const [prompt, reference] = [starter ?? undefined, canonical_solution ?? undefined];
    return { style: 'assert', function: entry_point, prompt, reference, tests, timeLimitMs: 3000, hasNumpy: true };
  },
  references: (row) => programs(null, row.canonical_solution),
};
