import { type DatasetFormat, programs, usesOnly } from './format.ts';
import { readContestTests } from './input-output.ts';

export const apps: DatasetFormat = {
  id: 'apps',
  detect: (row) => usesOnly(row, 'problem_id', 'question', 'starter_code', 'input_output', 'solutions'),
  idFields: ['problem_id'],
  exactFields: ['input_output'],
  toCase: (row) => ({ brief: row.question, starter: row.starter_code }),
  tests: (row) => readContestTests(row, 'input_output'),
  samples: (row) => programs(row.solutions),
};
