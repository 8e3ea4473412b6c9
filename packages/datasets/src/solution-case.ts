import { basename, dirname } from 'node:path';
import { problemAt, valueAt } from '@exgen/files';
import { type Case, ExgenError, type Problem } from '@exgen/protocol';
import { type CaseOptions, readCase, readNamedFile } from './case.ts';
import { type DatasetFormat, isText } from './formats/format.ts';
import { readHiddenTests } from './formats/hidden-tests.ts';
import { needsFormatName } from './formats/mixed.ts';
import { type Row, rowFields } from './rows.ts';

/** As `readCase`, for the task `solution`: the format fills in the public fields. `index` is the row's, from 0. */
export function readSolutionCase(
  row: Row,
  index: number,
  { format, needsTests, ...options }: CaseOptions & { format: DatasetFormat; needsTests?: boolean },
  problems: Problem[],
): Case | undefined {
  const fields = rowFields(row);
  if (!fields) return readCase(row, options, problems);
  fields.id = caseId(row, index, ['id', ...(format.idFields ?? [])]);
  for (const [name, value] of Object.entries(format.toCase(fields))) if (isText(value)) fields[name] ??= value;
  if (needsFormatName(fields, format)) fields.exgen_format = format.id;
  try {
    if (needsTests) {
      const { checker } = fields;
      // The checker's text goes into the case, and so into its digest.
      if (typeof checker === 'string' && checker.startsWith('./')) {
        const code = readNamedFile('checker', dirname(row.source.file), checker, options);
        fields.checker = { file: basename(checker), code };
      }
      const { style, language } = readHiddenTests(fields);
      if (style !== 'stdin') fields.language ??= language;
    }
  } catch (error) {
    if (!(error instanceof ExgenError)) throw error;
    problems.push(problemAt(row.source, { path: row.at, message: error.message }));
  }
  return readCase(row, options, problems);
}

/** From the first of `keys` that the row has, and a number as it was typed. A row without an id is numbered. */
export function caseId({ source, at }: Row, index: number, keys: readonly string[]): unknown {
  for (const path of keys.map((key) => [...at, key])) {
    const id = valueAt(source.value, path);
    if (id !== undefined && id !== null) return typeof id === 'number' ? (source.typed(path) ?? String(id)) : id;
  }
  return `row-${index + 1}`;
}
