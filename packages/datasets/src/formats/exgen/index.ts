import { type DatasetFormat, programs } from '../format.ts';
import { readInputOutput } from '../input-output.ts';

export const exgen: DatasetFormat = {
  id: 'exgen',
  name: 'exgen',
  detect: (row) => Boolean(row.tests),
  testFields: ['tests'],
  exactFields: ['tests'],
  solutionFields: ['solutions', 'solution'],
  toCase: () => ({}),
  tests: (row) => readInputOutput(row, 'tests'),
  references: (row) => programs(row.solutions, row.solution),
};
