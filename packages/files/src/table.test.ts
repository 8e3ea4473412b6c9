import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseTable, toCsv } from './index.ts';

const SEEDED = { seed: 1 };
const textOf = (...pieces) => fc.string({ unit: fc.constantFrom(...pieces), maxLength: 24, size: 'max' });

describe('tables', () => {
  test('a title, semicolons, blank rows and cells of several lines', () => {
    expect(parseTable('My briefs\n\nID;Brief;\na;"one;\ntwo";\n;;\nb; x ;\n', 'f', ['id', 'brief'])).toEqual([
      { line: 4, cells: { ID: 'a', Brief: 'one;\ntwo' } },
      { line: 7, cells: { ID: 'b', Brief: 'x' } },
    ]);
  });

  test('spaces after a quoted cell, a header of two lines, and the header of a second file', () => {
    const header = 'id,brief,"my\nnote"\n';
    expect(parseTable(`${header}a,"one, two" ,"Hi" he said\n${header}`, 'f', ['id', 'brief'])).toEqual([
      { line: 3, cells: { id: 'a', brief: 'one, two', 'my\nnote': '"Hi" he said' } },
    ]);
  });

  test.for([
    ['id,brief\na,one, two\n', 'f:2: This row has 3 cells'],
    ['id,brief,\na,one, two,\n', 'f:2: This row has 4 cells'],
    ['id,brief\na,"one\nb,two\n', 'f:2: A quote that opens a cell of this row is not closed'],
    ['id,brief\na,"one\nb,two\nc,"three"\n', 'f:2: A quote that opens a cell of this row is not closed'],
    ['\nid,brief,Brief\n', 'f:2: Two columns are called "Brief"'],
  ])('nothing of %j is dropped in silence', ([text, message]) => {
    expect(() => parseTable(text, 'f', ['id', 'brief'])).toThrow(message);
  });

  test('formulas stay text, and numbers stay numbers', () => {
    expect(toCsv(['a', 'b', 'c', 'd'], [['=1+1', -2, null, false]])).toBe("a,b,c,d\n'=1+1,-2,,false\n");
  });
});

test('a table reads back with any delimiter, each row with its line', async () => {
  const cell = textOf(...'a,;\t|"\n é').map((text) => text.trim() || 'x');
  const form = fc.record({ delimiter: fc.constantFrom(...',;\t|'), quoted: fc.boolean() });
  await fc.assert(
    fc.property(fc.array(fc.record({ id: cell, brief: cell })), form, (rows, options) => {
      let text = `A title\n\n${stringify([['id', 'brief']], options)}`;
      const expected = rows.map((cells) => {
        const line = text.split('\n').length;
        text += `${stringify([[cells.id, cells.brief]], options)}\n`;
        return { line, cells };
      });
      expect(parseTable(text, 'f', ['id', 'brief'])).toEqual(expected);
    }),
    SEEDED,
  );
});

test('no cell that exgen writes is a formula, and no text is lost', async () => {
  await fc.assert(
    fc.property(textOf(...'=+-@\t\r\n,"a'), (text) => {
      const cells = parse(toCsv([text, 'x'], [[text, 'x']]), { record_delimiter: '\n' }).map(([first]) => first);
      expect(cells.filter((cell) => /^[=+\-@\t\r]/.test(cell))).toEqual([]);
      expect(cells.map((cell) => cell.replace(/^'/, ''))).toEqual([text, text]);
    }),
    SEEDED,
  );
});
