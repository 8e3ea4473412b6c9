import { isMapping, valueAt } from '@exgen/files';
import { readBatchLine } from '@exgen/llm';
import { ExgenError } from '@exgen/protocol';
import type { Fields } from '../formats/format.ts';
import { type Entry, entry, type SavedSample } from './sample.ts';

/** What makes the ids of several requests for one case differ: a number, or the end of an attempt's id. */
const NUMBERING = /(\.[A-Za-z][\w-]*\.|[-_#:.|]+(?:sample|rep|run|n)?[-_]?)\d+$/;

export function isBatchLine(row: Fields): boolean {
  return 'custom_id' in row && (isMapping(row.response) || isMapping(row.error));
}

/** One sample for each choice of a line of a Batch API's output. */
export function readBatchEntry(row: Fields): Entry {
  const [id, body] = [String(row.custom_id), valueAt(row, ['response', 'body'])];
  const choices = valueAt(body, ['choices']);
  const lines =
    Array.isArray(choices) && choices.length > 1
      ? choices.map((choice) => ({ response: { body: { choices: [choice] } } }))
      : [row];
  return entry(id, lines.map(toSample), id.replace(NUMBERING, ''));
}

/** Lines come in any order, and a request that failed may have been sent again. */
export function settleBatch(entries: readonly Entry[]): Entry[] {
  const hasFailed = ({ samples }: Entry): boolean => samples.every((sample) => 'failure' in sample);
  return [...Map.groupBy(entries, ({ id }) => id)]
    .sort(([a], [b]) => a.localeCompare(b, 'en', { numeric: true }))
    .flatMap(([, same]) => (same.every(hasFailed) ? same.slice(0, 1) : same.filter((each) => !hasFailed(each))));
}

function toSample(line: unknown): SavedSample {
  const answer = readBatchLine(line);
  if (!answer) throw new ExgenError('input', 'This line of a batch has neither a reply nor an error.');
  if (answer.kind === 'failure') return { failure: answer.message };
  if (answer.ending === 'refused') return { refusal: answer.text };
  return {
    reply: answer.ending === 'unparsable' ? '' : answer.text,
    ...(answer.ending === 'truncated' && { isCut: true }),
  };
}
