import { Batch } from '@exgen/llm';
import { note } from '@exgen/terminal';

/** Says what to do about the requests that the command has left in batch files. False if there are none. */
export function noteOpenRequests(next = ''): boolean {
  const advice = Batch.advice();
  if (advice.length > 0) note([...advice, next].join('\n').trim());
  return advice.length > 0;
}
