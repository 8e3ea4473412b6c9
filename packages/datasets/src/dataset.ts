import { basename } from 'node:path';
import { isFolder, isMapping, parsePart, problemAt, readSource, valueAt } from '@exgen/files';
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
import { exactnessOf } from './file-format.ts';
import { FORMATS } from './formats/list.ts';
import { MIXABLE } from './formats/mixed/index.ts';
import { normaliseRow } from './normalise.ts';
import { type DatasetSource, type Row, readRows } from './rows.ts';
import { readSeal, refuseSealed } from './seal-record.ts';
import { type SolutionOptions, SolutionRows } from './solution-rows.ts';
import { openSpill } from './spill.ts';
import { findStandard, isStandard } from './standard.ts';
import { headerWarnings, misspeltVisibility, rowWarnings } from './warnings.ts';

export interface Dataset {
  info: DatasetInfo;
  /** In a large dataset, their long fields are read from the disk on each use. */
  cases: Case[];
  /** For the task `solution`: of all rows that were read, also of those that are no case. */
  rowIds?: string[];
}

interface LoadOptions extends SolutionOptions {
  task?: Task;
  /** Gets what looks wrong but is valid. */
  warnings?: Problem[];
}

/** Undefined when the dataset has mistakes, all of which are added to `problems`. */
export function loadDataset(
  file: DatasetSource,
  problems: Problem[],
  { task = 'exercise', warnings = [], ...options }: LoadOptions = {},
): Dataset | undefined {
  const { path, visibility: asked } = file;
  const before = problems.length;
  try {
    if (isStandard(path)) return loadStandard(file, problems, task);
    if (!isFolder(path)) refuseSealed(path);
    if (file.format && file.format !== 'exgen' && task !== 'solution')
      throw new ExgenError(
        'input',
        `The format ${file.format} is for the task "solution". Remove it, or set the task.`,
      );
    const cutting = (['exclude', 'start_date', 'end_date'] as const).find((key) => file[key]);
    if (cutting && task !== 'solution') throw new ExgenError('input', `dataset.${cutting} is for the task "solution".`);
    const solutions = task === 'solution' ? new SolutionRows(file, options, problems, warnings) : undefined;
    const exact = solutions && exactnessOf(options.fieldByField ? MIXABLE : FORMATS, file.columns);
    const { rows, header } = readRows(file, problems, exact);
    const cases: Case[] = [];
    const [duplicates, mistakes, doubts]: [Problem[], Problem[], Problem[]] = [[], [], []];
    const [spill, firstUses] = [openSpill(), new Map<string, FirstUse>()];
    rows.forEach((written, index) => {
      const row = normaliseRow(written, file.columns);
      const read = solutions ? solutions.read(row, index) : readCase(row, file, problems);
      if (read) cases.push(spill(read));
      duplicates.push(...duplicateId(row, firstUses));
      mistakes.push(...misspeltVisibility(row));
      doubts.push(...rowWarnings(row));
    });
    for (const problem of duplicates) problems.push(problem);
    problems.push(...firstOfEach([...(header ? misspeltVisibility({ source: header, at: [] }) : []), ...mistakes]));
    warnings.push(...firstOfEach([...(header ? headerWarnings(header) : []), ...doubts]));
    const benchmark = solutions?.describe(cases.length);
    if (cases.length === 0 && problems.length === before)
      problems.push({ file: path, message: 'It has no case.', suggestion: 'Add one.' });
    const fallback = DatasetInfo.parse({ id: basename(path).replace(/\.\w+(\.gz)?$/i, '') || 'dataset' });
    const info = header && parsePart(header, [], DatasetHeader, problems);
    const visibility = Visibility.options.findLast((each) => each === asked || each === info?.visibility) ?? 'public';
    const whole = { ...fallback, ...info, visibility, ...readSeal(path, warnings), ...(benchmark && { benchmark }) };
    return problems.length === before ? { info: whole, cases, ...(solutions && { rowIds: solutions.ids }) } : undefined;
  } catch (error) {
    if (!(error instanceof ExgenError) || error.kind === 'environment') throw error;
    problems.push(...(error.problems.length > 0 ? error.problems : [{ file: path, message: error.message }]));
    return undefined;
  }
}

function loadStandard(source: DatasetSource, problems: Problem[], task: Task): Dataset | undefined {
  const { path, digest } = findStandard(source, task);
  const dataset = loadDataset({ ...source, path }, problems);
  return dataset && { ...dataset, info: { ...dataset.info, digest } };
}

type FirstUse = Pick<Problem, 'file' | 'line'>;

// Ids name folders, and many file systems ignore letter case.
function duplicateId({ source, at }: Row, firstUses: Map<string, FirstUse>): Problem[] {
  const path = [...at, 'id'];
  const id = valueAt(source.value, path);
  if (typeof id !== 'string') return [];
  const use = { file: source.file, line: source.lineOf(path) };
  const first = firstUses.getOrInsert(id.normalize('NFC').toLowerCase(), use);
  if (first === use) return [];
  const message = `The case id "${id}" is already used on line ${first.line}${first.file === use.file ? '' : ` of ${first.file}`}.`;
  const suggestion =
    first.file === use.file
      ? 'Ids must differ by more than letter case.'
      : 'If these are versions of one dataset, choose one with dataset.split, or --split.';
  return [problemAt(source, { path, message, suggestion })];
}

/** A misspelt key is named once, however many rows have it. */
function firstOfEach(problems: readonly Problem[]): Problem[] {
  const seen = new Set<string>();
  return problems.filter(({ message }) => seen.size < seen.add(message).size);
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
