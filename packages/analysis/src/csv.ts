import { type Cell, toCsv } from '@exgen/files';
import { AttemptRow, USAGE_FIELDS } from '@exgen/protocol';

/** The fields of a row in their order, with a column for each figure of `usage`. What is unknown is empty. */
export function attemptsCsv(rows: readonly AttemptRow[]): string {
  const fields = AttemptRow.keyof().options;
  const cellsOf = (row: AttemptRow): Cell[] =>
    fields.flatMap((field) => (field === 'usage' ? USAGE_FIELDS.map((figure) => row.usage[figure]) : [row[field]]));
  return toCsv(
    fields.flatMap((field) => (field === 'usage' ? USAGE_FIELDS : [field])),
    rows.map(cellsOf),
  );
}
