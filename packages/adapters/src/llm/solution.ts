import { join } from 'node:path';
import { writeFile } from '@exgen/files';
import type { AdapterResponse } from '@exgen/protocol';
import type { Conversation } from './conversation.ts';

/** One reply, saved as it came. Finding the program in it is the evaluator's work. */
export async function writeSolution(
  conversation: Conversation,
  prompt: string,
  folder: string,
): Promise<AdapterResponse> {
  const reply = await conversation.ask(prompt);
  if (reply.kind === 'failure') return conversation.fail(reply);
  if (reply.ending === 'refused') return conversation.abstain(reply);
  writeFile(join(folder, 'response.md'), reply.text);
  if (reply.ending === 'truncated') writeFile(join(folder, 'finish_reason'), 'length');
  return conversation.respond('completed');
}
