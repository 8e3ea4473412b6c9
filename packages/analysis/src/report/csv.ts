import { type Cell, toCsv } from '@exgen/files';
import type { Report } from './report.ts';

/** One table with the columns of all; `table` says which a row is from. Each row names the kinds of the caveats. */
export function toReportCsv({ id, confidence, tables, caveats }: Report): string {
  const records = tables.flatMap(({ name, records }) =>
    records.map((record): Record<string, Cell> => ({ table: name, ...record })),
  );
  const fields = [...new Set(['table', 'system', ...records.flatMap(Object.keys)])];
  const kinds = [...new Set(caveats.map(({ kind }) => kind))].join(' ');
  return toCsv(
    [...fields, 'study', 'confidence', 'caveats'],
    records.map((record) => [...fields.map((field) => record[field] ?? null), id, confidence, kinds]),
  );
}
