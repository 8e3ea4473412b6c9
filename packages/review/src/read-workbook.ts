import { readZip, type Tree, textOf } from '@exgen/files';
import { fileError, messageOf } from '@exgen/protocol';
import { XMLParser } from 'fast-xml-parser';
import { SyntaxValidator } from 'fast-xml-validator';

// A spreadsheet saves formatted rows and columns up to its very edge, so what is empty is never laid out.
const LIMITS = { rows: 20_000, columns: 256, xmlBytes: 32 * 2 ** 20 };

const parser = new XMLParser({
  preserveOrder: true,
  ignoreAttributes: false,
  attributeNamePrefix: '',
  removeNSPrefix: true,
  parseTagValue: false,
  trimValues: false,
  htmlEntities: true,
});

/** Cells are at the index of their row and column, and empty ones are holes. */
interface Worksheet {
  name: string;
  rows: string[][];
}

interface Element {
  name: string;
  attributes: Record<string, string | undefined>;
  children: Element[];
  text: string;
}

/** The worksheets of an .xlsx or .ods file. A cell gives its value, and not the rounded form that it may show. */
export async function readWorkbook(bytes: Uint8Array, file: string): Promise<Worksheet[]> {
  const parts = await readZip(bytes, 'The workbook');
  try {
    if (parts.has('xl/workbook.xml')) return readXlsx(parts);
    if (parts.has('content.xml')) return find(open(parts, 'content.xml'), 'table').map(readOdsTable);
    throw new Error('It is neither an .xlsx nor an .ods file.');
  } catch (error) {
    throw fileError(file, messageOf(error), 'Save the sheet again, as .xlsx or .csv.');
  }
}

function readXlsx(parts: Tree): Worksheet[] {
  const shared = find(open(parts, 'xl/sharedStrings.xml'), 'si').map(xlsxText);
  const relations = find(open(parts, 'xl/_rels/workbook.xml.rels'), 'Relationship');
  return find(open(parts, 'xl/workbook.xml'), 'sheet').map(({ attributes: { id, name = '' } }) => {
    const target = relations.find(({ attributes }) => attributes.Id === id)?.attributes.Target ?? '';
    const rows: string[][] = [];
    let row = -1;
    for (const element of find(open(parts, target.startsWith('/') ? target.slice(1) : `xl/${target}`), 'row')) {
      row = Number(element.attributes.r ?? row + 2) - 1;
      let column = -1;
      for (const cell of find(element, 'c')) {
        const address = cell.attributes.r;
        const letters = [...(address?.replace(/[^A-Z]/g, '') ?? '')];
        column = address ? letters.reduce((sum, each) => sum * 26 + each.charCodeAt(0) - 64, 0) - 1 : column + 1;
        put(rows, row, column, xlsxValue(cell, shared));
      }
    }
    return { name, rows };
  });
}

function xlsxValue(cell: Element, shared: readonly string[]): string {
  const type = cell.attributes.t;
  const [value, formula] = ['v', 'f'].map((name) => find(cell, name).map(textContent).join(''));
  if (type === 'inlineStr') return xlsxText(cell);
  if (value) return type === 's' ? (shared[Number(value)] ?? '') : value;
  // A formula that a script wrote has no value yet, and must not pass for an empty cell.
  return formula && type !== 'str' ? `=${formula}` : '';
}

function xlsxText(element: Element): string {
  // `rPh` is the pronunciation of Japanese text.
  return find(element, 't', 'rPh').map(textContent).join('').replaceAll('_x000D_', '');
}

function readOdsTable(table: Element): Worksheet {
  const rows: string[][] = [];
  let row = 0;
  for (const { attributes, children } of find(table, 'table-row')) {
    const height = Number(attributes['number-rows-repeated'] ?? 1);
    let column = 0;
    for (const cell of children.filter(({ name }) => name.endsWith('table-cell'))) {
      const { value, 'boolean-value': truth, 'number-columns-repeated': repeated = '1' } = cell.attributes;
      const text = value ?? truth ?? find(cell, 'p', 'annotation').map(textContent).join('\n');
      const width = Number(repeated);
      for (let at = 0; text.trim() && at < height * width; at++)
        put(rows, row + Math.floor(at / width), column + (at % width), text);
      column += width;
    }
    row += height;
  }
  return { name: table.attributes.name ?? '', rows };
}

function put(rows: string[][], row: number, column: number, text: string): void {
  if (text.trim() === '') return;
  if (!(row >= 0 && row < LIMITS.rows && column >= 0 && column < LIMITS.columns))
    throw new Error(`It has a cell beyond row ${LIMITS.rows} or column ${LIMITS.columns}.`);
  rows[row] ??= [];
  rows[row][column] = text;
}

/** A part that is not there is empty. */
function open(parts: Tree, path: string): Element {
  if ((parts.get(path)?.length ?? 0) > LIMITS.xmlBytes) throw new Error('It is far too large for a rating sheet.');
  try {
    if (parts.has(path)) SyntaxValidator.validate(textOf(parts, path));
    return toElement({ root: parser.parse(textOf(parts, path)) });
  } catch {
    throw new Error(`Its part ${path} is damaged.`);
  }
}

function toElement({ ':@': attributes = {}, ...node }: Record<string, unknown>): Element {
  const [name = '', content] = Object.entries(node)[0] ?? [];
  return {
    name,
    attributes: attributes as Element['attributes'],
    children: Array.isArray(content) ? content.map(toElement) : [],
    text: typeof content === 'string' ? content : '',
  };
}

/** The outermost elements of that name, except within one called `skip`. */
function find({ children }: Element, name: string, skip?: string): Element[] {
  return children.flatMap((child) =>
    child.name === name ? child : child.name === skip ? [] : find(child, name, skip),
  );
}

function textContent({ name, text, children }: Element): string {
  return ['s', 'tab', 'line-break'].includes(name) ? ' ' : text + children.map(textContent).join('');
}
