import { basename, dirname } from 'node:path';
import { problemAt, valueAt } from '@exgen/files';
import { DEFAULT_LANGUAGE } from '@exgen/languages';
import { type Case, ExgenError, type Problem } from '@exgen/protocol';
import { type CaseOptions, readCase, readNamedFile } from './case.ts';
import { exgen } from './formats/exgen/index.ts';
import { type DatasetFormat, type Fields, isText } from './formats/format.ts';
import { findHiddenTests } from './formats/hidden-tests.ts';
import { mixed, possibleBriefs } from './formats/mixed/index.ts';
import { type Row, rowFields } from './rows.ts';

interface Reading {
  format: DatasetFormat;
  needsTests: boolean;
  /** Of several fields that could be the brief, the first is. */
  guessesBrief?: boolean;
}

/**
 * As `readCase`, for a row with its id and the task `solution`: the format fills in the public fields. Null for a row
 * that needs tests and has none.
 */
export function readSolutionCase(
  row: Row,
  { format, needsTests, guessesBrief, ...options }: CaseOptions & Reading,
  problems: Problem[],
): Case | undefined | null {
  const fields = rowFields(row) ?? {};
  const refuse = (message: string): undefined => void problems.push(problemAt(row.source, { path: row.at, message }));
  const own = { ...format.toCase(fields), ...(isText(fields.user_query) && { brief: fields.user_query }) };
  const hasOwnBrief =
    fields.brief !== undefined || isText(fields.user_query) || (format !== mixed && isText(own.brief));
  if (!hasOwnBrief && !guessesBrief && possibleBriefs(fields).length > 1)
    return refuse(
      'Several of its fields could be the brief. Name one under dataset.columns, such as { brief: prompt }.',
    );
  for (const [name, value] of [...Object.entries(own), ...Object.entries(mixed.toCase(fields))])
    if (isText(value)) fields[name] ??= value;
  // A plain row of exgen's own is read alike without it, and so keeps its digest.
  const isPlain = format === exgen && !fields.test && !fields.test_list && !fields.code;
  if (format !== mixed && !isPlain) fields.exgen_format = format.id;
  try {
    if (!needsTests) return readCase(row, options, problems);
    readChecker(fields, dirname(row.source.file), options);
    const hidden = findHiddenTests(fields);
    if (!hidden) return null;
    if (hidden.style !== 'stdin') fields.language ??= hidden.language;
    const read = readCase(row, options, problems);
    // A row that was written for a model has its prompt already, and no harness asks for another language.
    const isUsual = !fields.user_query && (hidden.language ?? DEFAULT_LANGUAGE.id) === DEFAULT_LANGUAGE.id;
    const usual = read && isUsual && format.usualPrompt?.(read, hidden);
    return read && usual ? { usual_prompt: usual, ...read } : read;
  } catch (error) {
    if (!(error instanceof ExgenError)) throw error;
    return refuse(error.message);
  }
}

/** The checker's text goes into the case, and so into its digest. */
function readChecker(fields: Record<string, unknown>, folder: string, options: CaseOptions): void {
  const { checker }: Fields = fields;
  if (typeof checker === 'string' && checker.startsWith('./'))
    fields.checker = { file: basename(checker), code: readNamedFile('checker', folder, checker, options) };
}

/** From the first of `keys` that the row has, and a number as it was typed. */
export function writtenId({ source, at }: Row, keys: readonly string[]): unknown {
  for (const path of keys.map((key) => [...at, key])) {
    const id = valueAt(source.value, path);
    if (id !== undefined && id !== null) return typeof id === 'number' ? (source.typed(path) ?? String(id)) : id;
  }
  return undefined;
}

/** Gives the id of each row of a dataset, in their order. */
export function caseIds(): (row: Row, index: number, format: DatasetFormat) => unknown {
  const uses = new Map<string, number>();
  return (row, index, { idFields = [], idAt = (at) => `row-${at + 1}`, repeatsIds }) => {
    const id = writtenId(row, ['id', ...idFields, ...(mixed.idFields ?? [])]) ?? idAt(index);
    if (!repeatsIds) return id;
    const key = String(id).toLowerCase();
    const use = (uses.get(key) ?? 0) + 1;
    uses.set(key, use);
    return use > 1 ? `${id} (${use})` : id;
  };
}
