import { ExgenError } from '@exgen/protocol';
import { z } from 'zod';
import { INSTRUCTION } from '../evalplus/index.ts';
import { type DatasetFormat, isText, parseFields, programs } from '../format.ts';

const Tests = z.object({ test: z.string(), entry_point: z.string(), complete_prompt: z.string() });

export const bigCodeBench: DatasetFormat = {
  id: 'bigcodebench',
  name: 'BigCodeBench',
  detect: (row) => 'complete_prompt' in row,
  idFields: ['task_id'],
  testFields: ['test'],
  solutionFields: ['canonical_solution'],
  toCase: (row) => ({ brief: row.complete_prompt, starter: row.code_prompt }),
  // With `columns: { brief: instruct_prompt }`, it is the split Instruct.
  usualPrompt: ({ brief, complete_prompt }) =>
    `${INSTRUCTION}\n${brief === complete_prompt ? `\`\`\`\n${brief.trim()}\n\`\`\`` : brief.trim()}\n`,
  tests(row) {
    if (!isText(row.test)) return undefined;
    const { test, entry_point, complete_prompt } = parseFields(Tests, row);
    if (!/^class +TestCases\b/m.test(test))
      throw new ExgenError('input', 'Its "test" does not define the class TestCases, so none of it would run.');
    return {
      style: 'unittest',
      function: entry_point,
      prompt: complete_prompt,
      tests: [test],
      prelude: 'import os\nimport sys\nfrom os import environ\n',
      hasNumpy: true,
      timeLimitMs: 240_000,
      memoryMb: 3072,
    };
  },
  references: (row) => programs(null, row.canonical_solution),
};
