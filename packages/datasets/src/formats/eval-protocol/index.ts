import { isMapping } from '@exgen/files';
import { type DatasetFormat, type Fields, isText, programs } from '../format.ts';
import { readInputOutput } from '../input-output.ts';
import { PRELUDE } from '../livecodebench/index.ts';

const FIELDS = ['ground_truth_for_eval', 'ground_truth'];

/** Its scorer has LiveCodeBench's imports. */
const HARNESS = { prelude: `${PRELUDE}import fractions\nsys.setrecursionlimit(600_000)\n`, integerKeys: true };

export const evalProtocol: DatasetFormat = {
  id: 'eval-protocol',
  name: 'eval-protocol',
  detect: (row) => FIELDS.some((field) => row[field]),
  testFields: FIELDS,
  exactFields: FIELDS,
  solutionFields: ['solutions'],
  toCase: (row) => ({
    brief: isText(row.user_query) ? row.user_query : lastMessage(row, 'user'),
    system_prompt: lastMessage(row, 'system'),
  }),
  tests(row) {
    const tests = readInputOutput(row, FIELDS.find((field) => row[field]) ?? '', { mayBeWrapped: true });
    return tests && { ...tests, ...HARNESS, byTokens: true };
  },
  references: (row) => programs(row.solutions),
};

export function lastMessage({ messages }: Fields, role: string): unknown {
  return Array.isArray(messages)
    ? messages.filter(isMapping).findLast((each) => each.role === role)?.content
    : undefined;
}
