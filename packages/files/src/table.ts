import { messageOf, problemsError } from '@exgen/protocol';
import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';

export interface TableRow {
  line: number;
  /** By header. Empty cells are left out. */
  cells: Record<string, string>;
}

export type Cell = string | number | boolean | null;

const DELIMITERS = [',', ';', '\t', '|'];
const HEADER_SEARCH_LINES = 20;

/** How headers are compared: without regard to letter case, spaces and dashes. */
export function foldHeader(header: string): string {
  return header
    .trim()
    .toLowerCase()
    .replace(/[\s-]+/g, '_');
}

/** Reads CSV as spreadsheets save it. The header is the first line that names all `required` columns. */
export function parseTable(text: string, file: string, required: readonly string[]): TableRow[] {
  const lines = text.split('\n');
  const header = findHeader(lines.slice(0, HEADER_SEARCH_LINES), required.map(foldHeader));
  if (!header) {
    const message = `No header row names the columns ${required.join(' and ')}.`;
    throw problemsError([{ file, line: 1, message, suggestion: 'Add them, or map yours under dataset.columns.' }]);
  }
  const { index, delimiter, names } = header;
  const twice = names.find((name, at) => name && names.findIndex((n) => foldHeader(n) === foldHeader(name)) < at);
  if (twice) {
    throw problemsError([
      { file, line: index + 1, message: `Two columns are called "${twice}".`, suggestion: 'Rename one.' },
    ]);
  }
  const rows: TableRow[] = [];
  let line = index + 2;
  for (const record of parseRecords(lines.slice(index + 1).join('\n'), delimiter, file, index + 1)) {
    const filled = record.flatMap((cell, at) => (cell.trim() ? [[names[at], cell.trim()] as const] : []));
    if (record.slice(names.length).some((cell) => cell.trim())) {
      const message = `This row has ${record.length} cells, and the header has ${names.length}.`;
      throw problemsError([{ file, line, message, suggestion: `Put cells that hold "${delimiter}" in quotes.` }]);
    }
    const cells = Object.fromEntries(filled.filter(([name]) => name));
    if (Object.keys(cells).length > 0) rows.push({ line, cells });
    line += record.join('').split('\n').length;
  }
  return rows;
}

/** The line that `parseTable` takes for the header, if there is one. */
export function tableHeader(text: string, required: readonly string[]): { line: number; names: string[] } | undefined {
  const header = findHeader(text.split('\n', HEADER_SEARCH_LINES), required.map(foldHeader));
  return header && { line: header.index + 1, names: header.names };
}

/** Text that a spreadsheet would run as a formula gets a leading apostrophe. */
export function toCsv(header: readonly string[], rows: readonly Cell[][]): string {
  return csvLines([header, ...rows]);
}

export function csvLines(rows: readonly (readonly Cell[])[]): string {
  return stringify([...rows], {
    cast: { boolean: String, string: (text) => (/^[=+\-@\t\r]/.test(text) ? `'${text}` : text) },
  });
}

function findHeader(
  lines: string[],
  required: string[],
): { index: number; delimiter: string; names: string[] } | undefined {
  for (const [index, line] of lines.entries()) {
    for (const delimiter of DELIMITERS) {
      const names = line.split(delimiter).map((name) =>
        name
          .trim()
          .replace(/^"(.*)"$/, '$1')
          .trim(),
      );
      if (!required.every((name) => names.map(foldHeader).includes(name))) continue;
      const [cells = []] = parse(line, { delimiter, relax_quotes: true, ltrim: true });
      return { index, delimiter, names: cells.map((cell) => cell.trim()) };
    }
  }
  return undefined;
}

function parseRecords(body: string, delimiter: string, file: string, linesAbove: number): string[][] {
  try {
    return parse(body, { delimiter, relax_column_count: true, relax_quotes: true, ltrim: delimiter !== '\t' });
  } catch (error) {
    const line = linesAbove + ((error as { lines?: number }).lines ?? 1);
    const message = `${messageOf(error).split(':')[0]}.`;
    throw problemsError([{ file, line, message, suggestion: 'Check the quotes up to this line.' }]);
  }
}
