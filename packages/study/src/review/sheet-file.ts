import { type Decoding, foldHeader, parseTable, readBytes, tableHeader, toCsv, toText } from '@exgen/files';
import { type Criterion, problemsError, type ReviewSample } from '@exgen/protocol';
import { stringify } from 'csv-stringify/sync';
import { readWorkbook } from './read-workbook.ts';
import { entriesOf } from './rubric.ts';
import { writeWorkbook } from './write-workbook.ts';

const MOST_BYTES = 16 * 2 ** 20;

export interface SheetRow {
  /** With its worksheet, where a workbook has several. */
  file: string;
  line: number;
  /** By folded header. Empty cells are left out. */
  cells: Record<string, string | undefined>;
}

/** The same empty sheet twice, by file name. A CSV file opens as one column where Excel expects semicolons. */
export function emptySheets({ rubric, items }: ReviewSample): Record<string, Uint8Array | string> {
  const columns = [
    { name: 'item', width: 14 },
    { name: 'rater', width: 16 },
    ...rubric.map((criterion) => ({ name: criterion.id, width: 16, choices: entriesOf(criterion) })),
    { name: 'comment', width: 60 },
  ];
  const header = columns.map(({ name }) => name);
  const rows = items.map(({ id }) => columns.map((_, at) => (at === 0 ? id : '')));
  return {
    'ratings.xlsx': writeWorkbook(columns, rows),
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
    const header = headers.map((names) => tableHeader(table.text, names)).find(Boolean);
    return header ? { ...table, header } : [];
  });
  if (tables.length === 0) throw problemsError([{ file, line: 1, message: 'No row is the header.', suggestion }]);
  return tables.flatMap(({ file, text, header }) => {
    const missing = required.filter((name) => !header.names.map(foldHeader).includes(name));
    const message = `The header lacks ${missing.join(' and ')}.`;
    if (missing.length > 0) throw problemsError([{ file, line: header.line, message, suggestion }]);
    return parseTable(text, file, required).map(({ line, cells }) => ({
      file,
      line,
      cells: Object.fromEntries(Object.entries(cells).map(([name, cell]) => [foldHeader(name), oneLine(cell)])),
    }));
  });
}

/** A worksheet becomes CSV with one line for each row, so that a line number is the row's number. */
async function tablesIn(file: string, decoding?: Decoding): Promise<{ file: string; text: string }[]> {
  const bytes = readBytes(file, MOST_BYTES);
  const magic = bytes.subarray(0, 4).toString('hex');
  if (magic === 'd0cf11e0') {
    const message = 'This is an old .xls file, or a workbook with a password.';
    throw problemsError([{ file, message, suggestion: 'Save it without a password, as .xlsx or .csv.' }]);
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
