import { isMapping, problemAt } from '@exgen/files';
import { type Problem, problemsError } from '@exgen/protocol';
import { replies, type SavedSample } from './formats/format.ts';
import { chooseFormat } from './formats/list.ts';
import { normaliseRow } from './normalise.ts';
import { type DatasetSource, readRows, rowFields } from './rows.ts';
import { caseId } from './solution-case.ts';

/** What a samples file or a dataset has for each case id, in the file's order. Throws when it has mistakes. */
export function readSamples(file: DatasetSource): Map<string, SavedSample[]> {
  const problems: Problem[] = [];
  const samples = new Map<string, SavedSample[]>();
  const rows = readRows(file, problems, { exact: true }).rows.map((row) => normaliseRow(row, file.columns));
  const records = rows.map(rowFields).filter(isMapping);
  const format = chooseFormat(file.format, records);
  const hasCompletions = records.some((fields) => 'completion' in fields);
  for (const [index, row] of rows.entries()) {
    const fields = rowFields(row);
    if (!fields) continue;
    const isCompletion = 'completion' in fields;
    const own = isCompletion ? replies(fields, fields.completion) : format.samples(fields);
    // To skip a sample that lacks its text would count as a failure of the system.
    if ((hasCompletions && own.length === 0) || (isCompletion && (fields.task_id ?? fields.id) === undefined))
      problems.push(
        problemAt(row.source, { path: row.at, message: 'A sample needs a "task_id", and text under "completion".' }),
      );
    const id = String(caseId(row, index, isCompletion ? ['task_id', 'id'] : ['id', ...(format.idFields ?? [])]));
    samples.set(id, [...(samples.get(id) ?? []), ...own]);
  }
  if (problems.length === 0 && samples.values().every((each) => each.length === 0)) {
    const suggestion = 'Give each row a "task_id" and a "completion", or name a dataset that has solutions.';
    problems.push({ file: file.path, message: 'It has nothing to replay.', suggestion });
  }
  if (problems.length > 0) throw problemsError(problems);
  return samples;
}
