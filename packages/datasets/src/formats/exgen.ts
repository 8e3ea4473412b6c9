import { type DatasetFormat, programs, usesOnly } from './format.ts';
import { readInputOutput } from './input-output.ts';

export const exgen: DatasetFormat = {
  id: 'exgen',
  detect: (row) => usesOnly(row, 'tests', 'solutions', 'solution'),
  exactFields: ['tests'],
  toCase: () => ({}),
  tests: (row) => readInputOutput(row, 'tests'),
  samples: (row) => programs(row.solutions, row.solution),
};
