import { dirname, join } from 'node:path';
import { isInside, isMapping, parsePart, problemAt, readText, valueAt } from '@exgen/files';
import { Case, ExgenError, type Problem, suggest } from '@exgen/protocol';
import type { Row } from './rows.ts';

const MAX_BRIEF_BYTES = 16 * 2 ** 20;

/** Undefined when the row has mistakes, which are added to `problems`. */
export function readCase(
  { source, at }: Row,
  columns: Readonly<Record<string, string>>,
  problems: Problem[],
): Case | undefined {
  const fields = valueAt(source.value, at);
  if (isMapping(fields)) tidy(fields, columns);
  return parseCase({ source, at }, columns, problems);
}

/** As `readCase`, for a row that is tidy. */
export function parseCase(
  { source, at }: Row,
  columns: Readonly<Record<string, string>>,
  problems: Problem[],
): Case | undefined {
  const fields = valueAt(source.value, at);
  if (isMapping(fields)) {
    const absent = (['id', 'brief'] as const).filter((field) => fields[field] === undefined);
    for (const field of absent) {
      const near = Object.keys(fields).find((key) => suggest(key, [field]).startsWith('Did'));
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

/** Renames the mapped columns, and gives the flat cells of a table their shape. */
export function tidy(fields: Record<string, unknown>, columns: Readonly<Record<string, string>>): void {
  const mapped = Object.entries(columns).map(([field, column]) => [field, fields[column]] as const);
  for (const column of Object.values(columns)) delete fields[column];
  for (const [field, value] of mapped) if (value !== undefined) fields[field] = value;
  for (const field of Object.keys(Case.shape)) if (fields[field] === null) delete fields[field];
  if (typeof fields.tags === 'string') fields.tags = splitList(fields.tags);
  for (const [key, value] of Object.entries(fields)) {
    const [, group, name] = /^(labels|demands)\.(.+)$/.exec(key) ?? [];
    if (!group || !name) continue;
    const shaped =
      group === 'labels' || typeof value !== 'string' ? value : /^\d+$/.test(value) ? Number(value) : splitList(value);
    fields[group] = { ...(fields[group] as object), [name]: shaped };
    delete fields[key];
  }
}

function splitList(text: string): string[] {
  return text
    .split(/[,;|]/)
    .map((item) => item.trim())
    .filter(Boolean);
}

export function readNamedFile(folder: string, path: string): string {
  // A brief is sent to systems and published, so a downloaded dataset must not reach for other files.
  if (!isInside(folder, join(folder, path)))
    throw new ExgenError('input', "It lies outside the dataset's folder. Move it in.");
  const text = readText(join(folder, path), MAX_BRIEF_BYTES);
  if (text.trim() === '') throw new ExgenError('input', 'The file is empty.');
  return text;
}
