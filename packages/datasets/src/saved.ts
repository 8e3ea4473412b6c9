import { isMapping, parseJson, problemAt, valueAt } from '@exgen/files';
import { type DatasetConfig, type Problem, problemsError } from '@exgen/protocol';
import { TEST_FIELDS } from './hidden-tests.ts';
import { readRows } from './rows.ts';
import { idOf, lastSaid } from './solution-case.ts';
import { tidy } from './tidy.ts';

/** A model's reply, or a program that a dataset gives as right. */
export type Saved = { reply: string; finishReason?: string } | { program: string };

/** What a samples file or a dataset holds for each case id, in the file's order. Throws when it has mistakes. */
export function readSaved({ path, limit, columns = {} }: DatasetConfig): Map<string, Saved[]> {
  const problems: Problem[] = [];
  const saved = new Map<string, Saved[]>();
  const { rows } = readRows(path, { columns, limit, testFields: TEST_FIELDS }, problems);
  const tidied = rows.slice(0, limit).map((row) => tidy(row, columns));
  const hasSamples = tidied.some(({ source, at }) => valueAt(source.value, [...at, 'completion']) !== undefined);
  for (const [index, { source, at }] of tidied.entries()) {
    const fields = valueAt(source.value, at);
    if (!isMapping(fields)) continue;
    // To skip a sample that lacks its text would count as a failure of the system.
    const isSample = 'completion' in fields || (hasSamples && savedIn(fields).length === 0);
    if (isSample && (typeof fields.completion !== 'string' || (fields.task_id ?? fields.id) === undefined))
      problems.push(
        problemAt(source, { path: at, message: 'A sample needs a "task_id", and text under "completion".' }),
      );
    const id = String(idOf({ source, at }, index + 1, 'completion' in fields ? ['task_id', 'id'] : undefined));
    saved.set(id, [...(saved.get(id) ?? []), ...savedIn(fields)]);
  }
  if (problems.length === 0 && saved.values().every((each) => each.length === 0)) {
    const suggestion = 'Give each row a "task_id" and a "completion", or name a dataset that has solutions.';
    problems.push({ file: path, message: 'It holds nothing to replay.', suggestion });
  }
  if (problems.length > 0) throw problemsError(problems);
  return saved;
}

function savedIn(fields: Record<string, unknown>): Saved[] {
  const { completion, assistant_response, finish_reason, solutions, canonical_solution, code, solution } = fields;
  const reply = completion ?? assistant_response ?? lastSaid(fields, 'assistant');
  if (typeof reply === 'string')
    return [{ reply, finishReason: typeof finish_reason === 'string' ? finish_reason : undefined }];
  const list = typeof solutions === 'string' ? parseJson(solutions) : solutions;
  const programs = Array.isArray(list) ? list : [canonical_solution ?? code ?? solution];
  return programs.flatMap((program) => (typeof program === 'string' ? { program } : []));
}
