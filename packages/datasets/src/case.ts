import { dirname, join } from 'node:path';
import { isInside, isMapping, parsePart, problemAt, readText, spelledOnDisk, valueAt } from '@exgen/files';
import { Case, ExgenError, nearest, type Problem } from '@exgen/protocol';
import type { Row } from './rows.ts';

const MAX_BRIEF_BYTES = 16 * 2 ** 20;

/** For a row that is tidy. Undefined when it has mistakes, which are added to `problems`. */
export function readCase(
  { source, at }: Row,
  columns: Readonly<Record<string, string>>,
  problems: Problem[],
): Case | undefined {
  const fields = valueAt(source.value, at);
  if (isMapping(fields)) {
    const absent = (['id', 'brief'] as const).filter((field) => fields[field] === undefined);
    for (const field of absent) {
      const near = Object.keys(fields).find((key) => nearest(key, [field]));
      const suggestion = near
        ? `Did you mean "${field}" for "${near}"?`
        : 'Add it, or name the field that holds it under dataset.columns.';
      problems.push(
        problemAt(source, { path: at, message: `This case has no ${columns[field] ?? field}.`, suggestion }),
      );
    }
    if (absent.length > 0) return undefined;
  }
  const parsed = parsePart(source, at, Case, problems);
  if (!parsed?.brief.startsWith('./')) return parsed;
  try {
    return { ...parsed, brief: readNamedFile(dirname(source.file), parsed.brief.trim()) };
  } catch (error) {
    if (!(error instanceof ExgenError)) throw error;
    const { message, suggestion } = error.problems[0] ?? { message: error.message };
    problems.push(
      problemAt(source, {
        path: [...at, 'brief'],
        message: `The brief ${parsed.brief.trim()}: ${message}`,
        suggestion,
      }),
    );
    return undefined;
  }
}

/**
 * The value by which a case is put in a stratum: one of its labels, or else any plain field of that name. A case is in
 * one stratum only, so a list, such as `tags`, counts as a whole and in any order.
 */
export function labelOf(each: Case, name: string): string | undefined {
  const value = [['labels', name], ['extensions', name], name.split('.')]
    .map((path) => valueAt(each, path))
    .map((found) => [found].flat())
    .find((items) => items.length > 0 && items.every((item) => ['string', 'number', 'boolean'].includes(typeof item)));
  return value && [...new Set(value.map(String))].sort().join(', ');
}

export function readNamedFile(folder: string, path: string): string {
  // A brief is sent to systems and published, so a downloaded dataset must not reach for other files.
  if (!isInside(folder, join(folder, path)))
    throw new ExgenError('input', "It lies outside the dataset's folder. Move it in.");
  const text = readText(spelledOnDisk(join(folder, path)), MAX_BRIEF_BYTES);
  if (text.trim() === '') throw new ExgenError('input', 'The file is empty.');
  return text;
}
