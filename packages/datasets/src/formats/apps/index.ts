import type { Harness } from '@exgen/protocol';
import { type DatasetFormat, formatSource, programs } from '../format.ts';
import { readInputOutput } from '../input-output.ts';
import { isRightOutput } from './compare.ts';

const HARNESS: Harness = {
  prelude: formatSource('apps/prelude.py'),
  hasNumpy: true,
  timeLimitMs: 4000,
  integerKeys: true,
  exactResults: true,
  isRightOutput,
};

export const apps: DatasetFormat = {
  id: 'apps',
  name: 'APPS',
  detect: (row) => 'input_output' in row,
  idFields: ['problem_id'],
  testFields: ['input_output'],
  exactFields: ['input_output'],
  solutionFields: ['solutions'],
  toCase: (row) => ({ brief: row.question, starter: row.starter_code }),
  usualPrompt: ({ brief, starter }, { style }) => askFor(brief, starter ? `\n${starter}` : '', style === 'call'),
  tests(row) {
    const tests = readInputOutput(row, 'input_output', { mayBeWrapped: true });
    return tests && { ...tests, ...HARNESS, byTokens: true };
  },
  references: (row) => programs(row.solutions),
};

export function askFor(question: string, starter: string, isCall: boolean): string {
  return `\nQUESTION:\n${question}${starter}\nUse ${isCall ? 'Call-Based' : 'Standard Input'} format\nANSWER:\n`;
}
