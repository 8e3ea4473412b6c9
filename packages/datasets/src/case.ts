import { isUtf8 } from 'node:buffer';
import { dirname, join } from 'node:path';
import { isInside, parsePart, problemAt, readBytes, spelledOnDisk, toText, valueAt } from '@exgen/files';
import { Case, ExgenError, nearest, type Problem } from '@exgen/protocol';
import { type DatasetSource, type Row, rowFields } from './rows.ts';

const MAX_BRIEF_BYTES = 16 * 2 ** 20;

export type CaseOptions = Omit<DatasetSource, 'path' | 'format'>;

/** For a normalised row. Undefined when it has mistakes, which are added to `problems`. */
export function readCase({ source, at }: Row, options: CaseOptions, problems: Problem[]): Case | undefined {
  const fields = rowFields({ source, at });
  const absent = ['id', 'brief'].filter((field) => fields && fields[field] === undefined);
  for (const field of absent) {
    const near = Object.keys(fields ?? {}).find((key) => nearest(key, [field]));
    const suggestion = near
      ? `Did you mean "${field}" for "${near}"?`
      : 'Add it, or name the field that has it under dataset.columns.';
    const message = `This case has no ${options.columns?.[field] ?? field}.`;
    problems.push(problemAt(source, { path: at, message, suggestion }));
  }
  if (absent.length > 0) return undefined;
  const parsed = parsePart(source, at, Case, problems);
  if (!parsed?.brief.startsWith('./')) return parsed;
  try {
    return { ...parsed, brief: readNamedFile('brief', dirname(source.file), parsed.brief.trim(), options) };
  } catch (error) {
    if (!(error instanceof ExgenError)) throw error;
    problems.push(problemAt(source, { path: [...at, 'brief'], message: error.message }));
    return undefined;
  }
}

/**
 * The value by which a case is put in a stratum: one of its labels, or else any plain field of that name. A case is in
 * one stratum only, so a list, such as `tags`, counts as a whole and in any order.
 */
export function caseLabel(each: Case, name: string): string | undefined {
  const value = [['labels', name], ['extensions', name], name.split('.')]
    .map((path) => valueAt(each, path))
    .map((found) => [found].flat())
    .find((items) => items.length > 0 && items.every((item) => ['string', 'number', 'boolean'].includes(typeof item)));
  return value && [...new Set(value.map(String))].sort().join(', ');
}

/** The text of a file that a case names by a path from the dataset's folder. */
export function readNamedFile(kind: 'brief' | 'checker', folder: string, path: string, options: CaseOptions): string {
  try {
    // A brief is sent to systems and published, so a downloaded dataset must not reach for other files.
    if (!isInside(folder, join(folder, path)))
      throw new ExgenError('input', "It is outside the dataset's folder. Move it in.");
    const bytes = readBytes(spelledOnDisk(join(folder, path)), MAX_BRIEF_BYTES);
    // A spreadsheet saves the table in a code page while an editor saves the briefs as UTF-8, which must not be garbled.
    // No advice to name an encoding: that would also apply to the table, which may be UTF-8.
    const text = toText(bytes, path, isUtf8(bytes) && !bytes.includes(0) ? {} : { encoding: options.encoding });
    if (text.trim() === '') throw new ExgenError('input', 'The file is empty.');
    return text;
  } catch (error) {
    if (!(error instanceof ExgenError)) throw error;
    const { line, message, suggestion = '' } = error.problems[0] ?? { message: error.message };
    throw new ExgenError('input', `The ${kind} ${path}${line ? `:${line}` : ''}: ${message} ${suggestion}`.trim());
  }
}
