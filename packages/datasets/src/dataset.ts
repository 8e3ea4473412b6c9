import { basename } from 'node:path';
import { isMapping, parsePart, problemAt, readSource, sparingly, valueAt } from '@exgen/files';
import {
  type Case,
  type DatasetConfig,
  DatasetHeader,
  DatasetInfo,
  ExgenError,
  type Problem,
  problemsError,
  type Task,
  Visibility,
} from '@exgen/protocol';
import { readCase } from './case.ts';
import { doubtsAbout } from './doubts.ts';
import { TEST_FIELDS } from './hidden-tests.ts';
import { type Row, readRows } from './rows.ts';
import { refuseSealed, sealOf } from './seal-record.ts';
import { readSolutionCase } from './solution-case.ts';
import { tidy } from './tidy.ts';

export interface Dataset {
  info: DatasetInfo;
  cases: Case[];
}

/** What a dataset is loaded for. */
export interface Purpose {
  task?: Task;
  /** For the task `solution`: a row without sound tests is a mistake. */
  needsTests?: boolean;
  /** Gets what is amiss, but does not keep the dataset from being used. */
  warnings?: Problem[];
}

/** Undefined when the dataset has mistakes, all of which are added to `problems`. */
export function loadDataset(
  { path, limit, columns = {}, visibility: asked }: DatasetConfig,
  problems: Problem[],
  { task = 'exercise', needsTests = false, warnings = [] }: Purpose = {},
): Dataset | undefined {
  const before = problems.length;
  try {
    refuseSealed(path);
    const testFields = task === 'solution' ? TEST_FIELDS.map((field) => columns[field] ?? field) : undefined;
    const { rows: all, header } = readRows(path, { columns, limit, testFields }, problems);
    const rows = all.slice(0, limit).map((row) => tidy(row, columns));
    const read = (row: Row, index: number): Case | undefined =>
      task === 'solution'
        ? readSolutionCase(row, index + 1, { columns, needsTests }, problems)
        : readCase(row, columns, problems);
    const cases = [...sparingly(rows).map(read)].filter((each) => each !== undefined);
    for (const problem of duplicateIds(rows)) problems.push(problem);
    warnings.push(...doubtsAbout(rows, header));
    if (rows.length === 0 && problems.length === before)
      problems.push({ file: path, message: 'It holds no case.', suggestion: 'Add one.' });
    const fallback = DatasetInfo.parse({ id: basename(path).replace(/\.\w+(\.gz)?$/i, '') || 'dataset' });
    const info = header && parsePart(header, [], DatasetHeader, problems);
    const visibility = Visibility.options.findLast((each) => each === asked || each === info?.visibility) ?? 'public';
    const whole = { ...fallback, ...info, visibility, ...sealOf(path, warnings) };
    return problems.length === before ? { info: whole, cases } : undefined;
  } catch (error) {
    if (!(error instanceof ExgenError)) throw error;
    for (const problem of error.problems) problems.push(problem);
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
  const isOneCase = source && isMapping(source.value) && !('cases' in source.value);
  const value = isOneCase && {
    id: 'case',
    brief: 'None was given.',
    ...(source.value as object),
    ...(brief && { brief }),
  };
  const cases =
    source && value
      ? [readCase(tidy({ source: { ...source, value }, at: [] }, {}), {}, problems) ?? []].flat()
      : loadDataset({ path: file }, problems)?.cases;
  if (!cases || problems.length > 0) throw problemsError(problems);
  return cases;
}
