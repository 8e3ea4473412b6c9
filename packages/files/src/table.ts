import { fileError } from '@exgen/protocol';
import { CsvError, parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';

interface TableRow {
  line: number;
  /** By header. Empty cells are left out. */
  cells: Record<string, string>;
}

export type Cell = string | number | boolean | null;

const DELIMITERS = [',', ';', '\t', '|'];
const HEADER_SEARCH_LINES = 100;

interface Header {
  line: number;
  delimiter: string;
  names: string[];
}

/** How headers are compared: without regard to letter case, spaces and dashes. */
export function foldHeader(header: string): string {
  return header
    .trim()
    .toLowerCase()
    .replace(/[\s-]+/g, '_');
}

/** Reads CSV as spreadsheets save it. */
export function parseTable(text: string, file: string, required: readonly string[]): TableRow[] {
  const header = findHeader(text, required);
  if (!header)
    throw fileError(
      file,
      `No header row names the columns ${required.join(' and ')}.`,
      'Add them, or map yours under dataset.columns.',
      1,
    );
  const [first, ...records] = parseRecords(text, header, file);
  const names = first?.cells ?? [];
  const folded = names.map(foldHeader);
  const twice = names.find((name, at) => name && folded.indexOf(foldHeader(name)) < at);
  if (twice) throw fileError(file, `Two columns are called "${twice}".`, 'Rename one.', header.line);
  const named = names.findLastIndex(Boolean) + 1;
  return records.flatMap(({ line, cells }) => {
    if (cells.length > names.length && cells.slice(named).some(Boolean)) {
      const message = `This row has ${cells.length} cells, and the header has ${names.length}.`;
      throw fileError(file, message, `Put cells that contain "${header.delimiter}" in quotes.`, line);
    }
    // As where two files were joined.
    const isHeader = names.every((name, at) => (cells[at] ?? '') === name);
    const filled = names.flatMap((name, at) => (name && cells[at] ? [[name, cells[at]] as const] : []));
    return isHeader || filled.length === 0 ? [] : { line, cells: Object.fromEntries(filled) };
  });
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

/** The first line that names all `required` columns. */
export function findHeader(text: string, required: readonly string[]): Header | undefined {
  for (const [index, line] of text.split('\n', HEADER_SEARCH_LINES).entries()) {
    for (const delimiter of DELIMITERS) {
      const names = line.split(delimiter).map((name) => name.trim().replace(/^"(.*)"$/, '$1'));
      const folded = names.map(foldHeader);
      if (required.every((name) => folded.includes(foldHeader(name)))) return { line: index + 1, delimiter, names };
    }
  }
  return undefined;
}

/** From the header on, with their cells trimmed. */
function parseRecords(text: string, { line, delimiter }: Header, file: string): { line: number; cells: string[] }[] {
  const lines = text.split('\n');
  const records: { line: number; cells: string[] }[] = [];
  const unclosed = (): never => {
    const suggestion = 'Close it, and write a quote within a cell twice: "say ""hi""".';
    throw fileError(file, 'A quote that opens a cell of this row is not closed.', suggestion, line);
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
    parse(lines.slice(line - 1).join('\n'), { delimiter, ...lenient, on_record: take });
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
