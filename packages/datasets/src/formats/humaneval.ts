import { z } from 'zod';
import { type DatasetFormat, parseFields, programs, usesOnly } from './format.ts';

const Tests = z.object({ test: z.string(), entry_point: z.string(), starter: z.string().nullish() });

export const humanEval: DatasetFormat = {
  id: 'humaneval',
  detect: (row) =>
    Boolean(row.test && row.entry_point) && usesOnly(row, 'task_id', 'prompt', 'test', 'canonical_solution'),
  idFields: ['task_id'],
  toCase: (row) => ({ brief: row.prompt, starter: row.prompt ?? row.brief }),
  tests(row) {
    const { test, entry_point, starter } = parseFields(Tests, row);
    if (test.trim() === '') return undefined;
    // The whole check is one test: its asserts share state, and some are true of a function that does nothing.
    const tests = [`${test}\n\ncheck(${entry_point})\n`];
    return { style: 'assert', function: entry_point, prompt: starter ?? undefined, tests };
  },
  samples: (row) => programs(null, row.canonical_solution),
};
