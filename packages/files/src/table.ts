import { problemsError } from '@exgen/protocol';
import { CsvError, parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';

export interface TableRow {
  line: number;
  /** By header. Empty cells are left out. */
  cells: Record<string, string>;
}

export type Cell = string | number | boolean | null;

const DELIMITERS = [',', ';', '\t', '|'];
const HEADER_SEARCH_LINES = 100;

interface Header {
  /** Of its line, counted from 0. */
  index: number;
  delimiter: string;
}

/** How headers are compared: without regard to letter case, spaces and dashes. */
export function foldHeader(header: string): string {
  return header
    .trim()
    .toLowerCase()
    .replace(/[\s-]+/g, '_');
}

/** Reads CSV as spreadsheets save it. The header is the first line that names all `required` columns. */
export function parseTable(text: string, file: string, required: readonly string[]): TableRow[] {
  const header = findHeader(text, required);
  if (!header) {
    const message = `No header row names the columns ${required.join(' and ')}.`;
    throw problemsError([{ file, line: 1, message, suggestion: 'Add them, or map yours under dataset.columns.' }]);
  }
  const [first, ...records] = parseRecords(text, header, file);
  const names = first?.cells ?? [];
  const folded = names.map(foldHeader);
  const twice = names.find((name, at) => name && folded.indexOf(foldHeader(name)) < at);
  if (twice) {
    const message = `Two columns are called "${twice}".`;
    throw problemsError([{ file, line: header.index + 1, message, suggestion: 'Rename one.' }]);
  }
  const named = names.findLastIndex(Boolean) + 1;
  return records.flatMap(({ line, cells }) => {
    if (cells.length > names.length && cells.slice(named).some(Boolean)) {
      const message = `This row has ${cells.length} cells, and the header has ${names.length}.`;
      throw problemsError([
        { file, line, message, suggestion: `Put cells that hold "${header.delimiter}" in quotes.` },
      ]);
    }
    // As where two files were joined.
    const isHeader = names.every((name, at) => (cells[at] ?? '') === name);
    const filled = names.flatMap((name, at) => (name && cells[at] ? [[name, cells[at]] as const] : []));
    return isHeader || filled.length === 0 ? [] : { line, cells: Object.fromEntries(filled) };
  });
}

/** The line that `parseTable` takes for the header, if there is one. */
export function tableHeader(text: string, required: readonly string[]): { line: number; names: string[] } | undefined {
  const header = findHeader(text, required);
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

function findHeader(text: string, required: readonly string[]): (Header & { names: string[] }) | undefined {
  for (const [index, line] of text.split('\n', HEADER_SEARCH_LINES).entries()) {
    for (const delimiter of DELIMITERS) {
      const names = line.split(delimiter).map((name) => name.trim().replace(/^"(.*)"$/, '$1'));
      const folded = names.map(foldHeader);
      if (required.every((name) => folded.includes(foldHeader(name)))) return { index, delimiter, names };
    }
  }
  return undefined;
}

/** From the header on, with their cells trimmed. */
function parseRecords(text: string, { index, delimiter }: Header, file: string): { line: number; cells: string[] }[] {
  const lines = text.split('\n');
  const records: { line: number; cells: string[] }[] = [];
  let line = index + 1;
  const unclosed = (): never => {
    const suggestion = 'Close it, and write a quote within a cell twice: "say ""hi""".';
    throw problemsError([{ file, line, message: 'A quote that opens a cell of this row is not closed.', suggestion }]);
  };
  const take = (cells: string[]): null => {
    const height = cells.join('').split('\n').length;
    const written = lines.slice(line - 1, line - 1 + height).join('\n');
    records.push({ line, cells: cells.map((cell) => (withoutStrayQuotes(cell, written) ?? unclosed()).trim()) });
    line += height;
    return null;
  };
  try {
    const lenient = { relax_column_count: true, relax_quotes: true, ltrim: delimiter !== '\t' };
    parse(lines.slice(index).join('\n'), { delimiter, ...lenient, on_record: take });
  } catch (error) {
    if (error instanceof CsvError) unclosed();
    throw error;
  }
  return records;
}

/**
 * Where anything follows a cell's closing quote, the parser takes both quotes for text. That is right for `"Hi" he said`
 * and wrong for mere spaces. Across lines it gives undefined: an open quote has swallowed the rows up to the next one.
 */
function withoutStrayQuotes(cell: string, row: string): string | undefined {
  const isWritten = (text: string): boolean => row.includes(`"${text.replaceAll('"', '""')}"`);
  if (!cell.startsWith('"') || isWritten(cell)) return cell;
  const padded = /^"(.*)"[ \t]+$/s.exec(cell)?.[1];
  if (padded !== undefined && isWritten(padded)) return padded;
  return cell.includes('\n') ? undefined : cell;
}
