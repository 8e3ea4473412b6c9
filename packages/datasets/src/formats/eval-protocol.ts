import { isMapping } from '@exgen/files';
import { type DatasetFormat, type Fields, isText, replies, usesOnly } from './format.ts';
import { readContestTests } from './input-output.ts';

export const evalProtocol: DatasetFormat = {
  id: 'eval-protocol',
  detect: (row) =>
    usesOnly(row, 'user_query', 'messages', 'ground_truth_for_eval', 'ground_truth', 'assistant_response'),
  exactFields: ['ground_truth_for_eval', 'ground_truth'],
  toCase: (row) => ({
    brief: isText(row.user_query) ? row.user_query : lastMessage(row, 'user'),
    system_prompt: lastMessage(row, 'system'),
  }),
  tests: (row) => readContestTests(row, 'ground_truth_for_eval') ?? readContestTests(row, 'ground_truth'),
  samples: (row) => replies(row, row.assistant_response ?? lastMessage(row, 'assistant')),
};

function lastMessage({ messages }: Fields, role: string): unknown {
  return Array.isArray(messages)
    ? messages.filter(isMapping).findLast((each) => each.role === role)?.content
    : undefined;
}
