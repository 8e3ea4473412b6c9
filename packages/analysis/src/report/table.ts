import type { Cell } from '@exgen/files';

/** One table of a report. The terminal and each format lay out the same ones. */
export interface Table {
  title: string;
  /** States the method, so that the table can stand alone in a paper. */
  caption: string;
  header: string[];
  /** Rounded for reading. Without any, there is nothing to show. */
  rows: string[][];
  /** So many columns contain text; figures follow. */
  textColumns: number;
  /** The same figures unrounded, for programs. What is unknown is null. */
  records: Record<string, Cell>[];
  notes?: string[];
  /** Says the same as the rows and the notes, where there is room for words. */
  prose?: string[];
}

export type Column<Row> = [heading: string, show: (row: Row) => string];

/** A column that is `false` is left out. */
export function layOut<Row>(rows: readonly Row[], columns: (Column<Row> | false)[]): Pick<Table, 'header' | 'rows'> {
  const shown = columns.filter((column) => column !== false);
  return { header: shown.map(([heading]) => heading), rows: rows.map((row) => shown.map(([, show]) => show(row))) };
}

/** Ids, labels and model names are any text. This keeps them to one line, and from steering a terminal or an editor. */
export function oneLine(text: string): string {
  return text.replace(/[\s\p{Cc}\u202a-\u202e\u2066-\u2069]+/gu, ' ').trim();
}

export function formatNumber(amount: number): string {
  return Math.round(amount).toLocaleString('en-US');
}
