import { batches, type Cell, csvLines } from '@exgen/files';
import { AttemptRow, USAGE_FIELDS } from '@exgen/protocol';

/** The fields of a row in their order, with a column for each figure of `usage`. It yields some whole rows at a time. */
export function* attemptsCsvPieces(rows: readonly AttemptRow[]): Generator<string> {
  // Only a run with traces or prices has their columns.
  const fields = AttemptRow.keyof().options.filter((field) => rows.every((row) => row[field] !== undefined));
  const toCells = (row: AttemptRow): Cell[] =>
    fields.flatMap((field) =>
      field === 'usage' ? USAGE_FIELDS.map((figure) => row.usage[figure]) : [row[field] ?? null],
    );
  yield csvLines([fields.flatMap((field) => (field === 'usage' ? USAGE_FIELDS : [field]))]);
  for (const batch of batches(rows)) yield csvLines(batch.map(toCells));
}
