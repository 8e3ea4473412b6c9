import { basename } from 'node:path';
import { isMapping, parsePart, problemAt, readSource, valueAt } from '@exgen/files';
import {
  type Case,
  DatasetHeader,
  DatasetInfo,
  ExgenError,
  type Problem,
  problemsError,
  type Task,
  Visibility,
} from '@exgen/protocol';
import { readCase } from './case.ts';
import { chooseFormat } from './formats/list.ts';
import { normaliseRow } from './normalise.ts';
import { type DatasetSource, type Row, readRows, rowFields } from './rows.ts';
import { readSeal, refuseSealed } from './seal-record.ts';
import { readSolutionCase } from './solution-case.ts';
import { datasetWarnings, misspeltVisibility } from './warnings.ts';

export interface Dataset {
  info: DatasetInfo;
  cases: Case[];
}

interface LoadOptions {
  task?: Task;
  /** For the task `solution`: a row without valid tests is a mistake. */
  needsTests?: boolean;
  /** Gets what looks wrong but is valid. */
  warnings?: Problem[];
}

/** Undefined when the dataset has mistakes, all of which are added to `problems`. */
export function loadDataset(
  file: DatasetSource,
  problems: Problem[],
  { task = 'exercise', needsTests = false, warnings = [] }: LoadOptions = {},
): Dataset | undefined {
  const { path, visibility: asked } = file;
  const before = problems.length;
  try {
    refuseSealed(path);
    if (file.format && file.format !== 'exgen' && task !== 'solution')
      throw new ExgenError(
        'input',
        `The format ${file.format} is for the task "solution". Remove it, or set the task.`,
      );
    const { rows: written, header } = readRows(file, problems, { exact: task === 'solution' });
    const rows = written.map((row) => normaliseRow(row, file.columns));
    const format = chooseFormat(file.format, rows.map(rowFields).filter(isMapping));
    const read = (row: Row, index: number): Case | undefined =>
      task === 'solution'
        ? readSolutionCase(row, index, { ...file, format, needsTests }, problems)
        : readCase(row, file, problems);
    const cases = rows.map(read).filter((each) => each !== undefined);
    for (const problem of duplicateIds(rows)) problems.push(problem);
    problems.push(...misspeltVisibility(rows, header));
    warnings.push(...datasetWarnings(rows, header));
    if (rows.length === 0 && problems.length === before)
      problems.push({ file: path, message: 'It has no case.', suggestion: 'Add one.' });
    const fallback = DatasetInfo.parse({ id: basename(path).replace(/\.\w+(\.gz)?$/i, '') || 'dataset' });
    const info = header && parsePart(header, [], DatasetHeader, problems);
    const visibility = Visibility.options.findLast((each) => each === asked || each === info?.visibility) ?? 'public';
    const whole = { ...fallback, ...info, visibility, ...readSeal(path, warnings) };
    return problems.length === before ? { info: whole, cases } : undefined;
  } catch (error) {
    if (!(error instanceof ExgenError)) throw error;
    problems.push(...(error.problems.length > 0 ? error.problems : [{ file: path, message: error.message }]));
    return undefined;
  }
}

// Ids name folders, and many file systems ignore letter case.
function duplicateIds(rows: Row[]): Problem[] {
  const first = new Map<string, Row>();
  return rows.flatMap((row) => {
    const path = [...row.at, 'id'];
    const id = valueAt(row.source.value, path);
    if (typeof id !== 'string') return [];
    const key = id.normalize('NFC').toLowerCase();
    const earlier = first.get(key);
    if (!earlier) {
      first.set(key, row);
      return [];
    }
    const message = `The case id "${id}" is already used on line ${earlier.source.lineOf([...earlier.at, 'id'])}.`;
    return problemAt(row.source, { path, message, suggestion: 'Ids must differ by more than letter case.' });
  });
}

/** The cases of a dataset, or of a file that is one case. There the id may be left out, and `brief` stands in for its own. */
export function loadCases(file: string, brief?: string): Case[] {
  const problems: Problem[] = [];
  const source = /\.(ya?ml|json)$/i.test(file) ? readSource(file) : undefined;
  let cases: Case[] | undefined;
  if (source && isMapping(source.value) && !('cases' in source.value)) {
    const value = { id: 'case', brief: 'None was given.', ...source.value, ...(brief && { brief }) };
    const only = readCase(normaliseRow({ source: { ...source, value }, at: [] }), {}, problems);
    cases = only && [only];
  } else cases = loadDataset({ path: file }, problems)?.cases;
  if (!cases || problems.length > 0) throw problemsError(problems);
  return cases;
}
