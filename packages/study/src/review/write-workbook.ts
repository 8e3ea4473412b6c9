import { encodeText, writeZip } from '@exgen/files';

const xml = Bun.escapeHTML;

const SCHEMAS = 'http://schemas.openxmlformats.org';
const MAIN = `${SCHEMAS}/spreadsheetml/2006/main`;
const RELATIONS = `${SCHEMAS}/officeDocument/2006/relationships`;
const TYPES = 'application/vnd.openxmlformats';

export interface Column {
  name: string;
  /** In characters. */
  width: number;
  /** What its drop-down list offers. */
  choices?: string[];
}

/** An .xlsx file of one table, under a header that stays in view. At most 26 columns. */
export function writeWorkbook(columns: readonly Column[], rows: readonly (readonly string[])[]): Uint8Array {
  const letter = (at: number): string => String.fromCharCode(65 + at);
  const widths = columns.map(
    ({ width }, at) => `<col min="${at + 1}" max="${at + 1}" width="${width}" customWidth="1"/>`,
  );
  const data = [columns.map(({ name }) => name), ...rows].map((row, above) => {
    const cells = row.map(
      (text, at) => text && `<c r="${letter(at)}${above + 1}" t="inlineStr"><is><t>${xml(text)}</t></is></c>`,
    );
    return `<row r="${above + 1}">${cells.join('')}</row>`;
  });
  const lists = columns.flatMap(({ choices }, at) => {
    const range = `${letter(at)}2:${letter(at)}${data.length}`;
    const attributes = `type="list" allowBlank="1" showErrorMessage="1" sqref="${range}"`;
    return choices
      ? `<dataValidation ${attributes}><formula1>"${xml(choices.join())}"</formula1></dataValidation>`
      : [];
  });
  const relation = (type: string, target: string): string =>
    `<Relationships xmlns="${SCHEMAS}/package/2006/relationships"><Relationship Id="rId1" Type="${RELATIONS}/${type}" Target="${target}"/></Relationships>`;
  const parts = {
    '[Content_Types].xml': `<Types xmlns="${SCHEMAS}/package/2006/content-types">
<Default Extension="rels" ContentType="${TYPES}-package.relationships+xml"/>
<Default Extension="xml" ContentType="application/xml"/>
<Override PartName="/xl/workbook.xml" ContentType="${TYPES}-officedocument.spreadsheetml.sheet.main+xml"/>
<Override PartName="/xl/worksheets/sheet1.xml" ContentType="${TYPES}-officedocument.spreadsheetml.worksheet+xml"/>
</Types>`,
    '_rels/.rels': relation('officeDocument', 'xl/workbook.xml'),
    'xl/_rels/workbook.xml.rels': relation('worksheet', 'worksheets/sheet1.xml'),
    'xl/workbook.xml': `<workbook xmlns="${MAIN}" xmlns:r="${RELATIONS}">
<bookViews><workbookView/></bookViews>
<sheets><sheet name="ratings" sheetId="1" r:id="rId1"/></sheets>
</workbook>`,
    'xl/worksheets/sheet1.xml': `<worksheet xmlns="${MAIN}">
<sheetViews><sheetView workbookViewId="0"><pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>
<cols>${widths.join('')}</cols>
<sheetData>${data.join('\n')}</sheetData>
${lists.length > 0 ? `<dataValidations count="${lists.length}">${lists.join('')}</dataValidations>` : ''}
</worksheet>`,
  };
  const declaration = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
  return writeZip(new Map(Object.entries(parts).map(([path, text]) => [path, encodeText(declaration + text)])));
}
