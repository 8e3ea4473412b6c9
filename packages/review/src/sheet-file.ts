import { type Decoding, findHeader, foldHeader, parseTable, readBytes, toCsv, toText } from '@exgen/files';
import { fileError } from '@exgen/protocol';
import { stringify } from 'csv-stringify/sync';
import { readWorkbook } from './read-workbook.ts';
import type { Criterion, ReviewSample } from './records.ts';
import { cellTexts } from './rubric.ts';

const MAX_BYTES = 16 * 2 ** 20;

export interface SheetRow {
  /** With its worksheet, where a workbook has several. */
  file: string;
  line: number;
  /** By folded header. Empty cells are left out. */
  cells: Record<string, string | undefined>;
}

/** The same empty sheet twice, by file name. A CSV file opens as one column where Excel expects semicolons. */
export async function emptySheets({ rubric, items }: ReviewSample): Promise<Record<string, Uint8Array | string>> {
  const { writeXlsx } = await import('hucre/xlsx');
  const header = ['item', 'rater', ...rubric.map(({ id }) => id), 'comment'];
  const rows = items.map(({ id }) => header.map((_, at) => (at === 0 ? id : null)));
  const dataValidations = rubric.map((criterion, at) => {
    const column = String.fromCharCode('C'.charCodeAt(0) + at);
    const range = `${column}2:${column}${items.length + 1}`;
    return { type: 'list' as const, values: cellTexts(criterion), range, allowBlank: true, showErrorMessage: true };
  });
  const columns = header.map((name) => ({ width: name === 'comment' ? 60 : 16 }));
  const sheet = { name: 'ratings', rows: [header, ...rows], columns, freezePane: { rows: 1 }, dataValidations };
  return {
    // A fixed date, so that the same sample gives the same bytes.
    'ratings.xlsx': await writeXlsx({ sheets: [sheet], properties: { modified: new Date(0) } }),
    // The mark makes Excel read and save UTF-8.
    'ratings.csv': `\uFEFF${toCsv(header, rows).replaceAll('\n', '\r\n')}`,
  };
}

/** The rows of a CSV file, or of every worksheet that has the header. */
export async function readSheetRows(
  file: string,
  rubric: readonly Criterion[],
  decoding?: Decoding,
): Promise<SheetRow[]> {
  const required = ['item', ...rubric.map(({ id }) => id)];
  const suggestion = `Keep the header of the exported sheet: ${required.join(', ')}.`;
  const tables = (await tablesIn(file, decoding)).flatMap((table) => {
    const headers = [required, ...required.slice(1).map((name) => ['item', name])];
    const header = headers.map((names) => findHeader(table.text, names)).find(Boolean);
    return header ? { ...table, header } : [];
  });
  if (tables.length === 0) throw fileError(file, 'No row is the header.', suggestion, 1);
  return tables.flatMap(({ file, text, header }) => {
    const missing = required.filter((name) => !header.names.map(foldHeader).includes(name));
    const message = `The header lacks ${missing.join(' and ')}.`;
    if (missing.length > 0) throw fileError(file, message, suggestion, header.line);
    return parseTable(text, file, required).map(({ line, cells }) => ({
      file,
      line,
      cells: Object.fromEntries(Object.entries(cells).map(([name, cell]) => [foldHeader(name), oneLine(cell)])),
    }));
  });
}

/** A worksheet becomes CSV with one line for each row, so that a line number is the row's number. */
async function tablesIn(file: string, decoding?: Decoding): Promise<{ file: string; text: string }[]> {
  const bytes = readBytes(file, MAX_BYTES);
  const magic = bytes.subarray(0, 4).toString('hex');
  if (magic === 'd0cf11e0') {
    const message = 'This is an old .xls file, or a workbook with a password.';
    throw fileError(file, message, 'Save it without a password, as .xlsx or .csv.');
  }
  if (magic !== '504b0304') return [{ file, text: toText(bytes, file, decoding) }];
  const worksheets = (await readWorkbook(bytes, file)).filter(({ rows }) => rows.length > 0);
  return worksheets.map(({ name, rows }) => ({
    file: worksheets.length > 1 ? `${file}[${name}]` : file,
    text: stringify(toRectangle(rows)),
  }));
}

function toRectangle(rows: readonly (string[] | undefined)[]): string[][] {
  const length = rows.reduce((most, row) => Math.max(most, row?.length ?? 0), 0);
  return Array.from(rows, (row) => Array.from({ length }, (_, at) => oneLine(row?.[at] ?? '')));
}

function oneLine(cell: string): string {
  return cell.replace(/\s+/g, ' ').normalize();
}
