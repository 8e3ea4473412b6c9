import { isMapping, parseJson, readText, valueAt } from '@exgen/files';
import type { Answer } from './answer.ts';
import { findError, readError } from './read-error.ts';
import { readReply } from './read-reply.ts';

export interface BatchOutput {
  /** By `custom_id`. */
  answers: Map<string, Answer>;
  /** The lines that answer no request, as `file:line`. */
  unread: string[];
}

/** Reads files of a Batch API's output. Of several replies to one request the first counts, so none is drawn twice. */
export function readBatchOutput(files: readonly string[]): BatchOutput {
  const output: BatchOutput = { answers: new Map(), unread: [] };
  for (const file of files)
    for (const [index, text] of readText(file).split('\n').entries()) {
      const line = parseJson(text);
      const id = valueAt(line, ['custom_id']);
      // A copy of an earlier round's requests.
      if (text.trim() === '' || (valueAt(line, ['url']) && !valueAt(line, ['response']))) continue;
      const answer = readBatchLine(line);
      if (typeof id !== 'string' || !answer) output.unread.push(`${file}:${index + 1}`);
      else if (output.answers.get(id)?.kind !== 'reply') output.answers.set(id, answer);
    }
  return output;
}

export function readBatchLine(line: unknown): Answer | undefined {
  const [body, status] = [valueAt(line, ['response', 'body']), valueAt(line, ['response', 'status_code'])];
  if (typeof status === 'number' && status >= 300) return readError(status, findError(body) ?? body);
  if (isMapping(body)) return readReply(body, new Headers());
  const error = findError(line);
  return error ? readError(undefined, error) : undefined;
}
