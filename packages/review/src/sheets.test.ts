// Every rating here is made up.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeZip } from '@exgen/files';
import { formatProblem } from '@exgen/protocol';
import { scratch, tree } from '@exgen/testing/files';
import * as fc from 'fast-check';
import { writeXlsx } from 'hucre/xlsx';
import { expect, test, vi } from 'vitest';
import { readReply } from './judge-prompt.ts';
import { readWorkbook } from './read-workbook.ts';
import { RUBRIC } from './rubric.ts';
import { emptySheets, readSheetRows } from './sheet-file.ts';
import { readRatings, toSheets } from './sheets.ts';

const SAMPLE = { id: 'bcdfgh', rubric: RUBRIC, items: [{ id: 'bcdfgh-01' }, { id: 'bcdfgh-02' }] };
const HEADER = 'item,rater,clarity,difficulty,fit_to_brief,fit_for_students,comment';
const PLAIN = `${HEADER}\nbcdfgh-01,Zoë,4,3,5,yes,fine\nbcdfgh-02,,2,,1,no,\n`;

async function read(content, rater, decoding) {
  const folder = scratch({ sheet: content });
  const problems = [];
  const rows = await readSheetRows(join(folder, 'sheet'), RUBRIC, decoding).catch((error) => {
    problems.push(...error.problems);
    return [];
  });
  const sheets = toSheets(readRatings(rows, SAMPLE, rater, problems), problems);
  return { sheets, problems: problems.map((problem) => formatProblem(problem).replaceAll(`${folder}/`, '')) };
}

test.each(
  Object.entries({
    plain: PLAIN,
    'a byte-order mark and CRLF': `\uFEFF${PLAIN.replaceAll('\n', '\r\n')}`,
    'UTF-16 with tabs': Buffer.from(`\uFEFF${PLAIN.replaceAll(',', '\t')}`, 'utf16le'),
    'decomposed accents': PLAIN.normalize('NFD'),
    'semicolons and decimal commas': `sep=;\n${HEADER.replaceAll(',', ';')}\nbcdfgh-01;Zoë;4,0;3,00;5;WAHR;fine\nbcdfgh-02;;2;;1;Nein;`,
    'other spellings': `${HEADER}\n BCDFGH–01 ,Zoë,4.0,Right,5.00E+00,1,fine\nbcdfgh-02,ZOE,'2,n/a,1,FALSE,`,
    'a title, another order, more columns and a footer':
      'My ratings,,\n\nMinutes,Fit for students,COMMENT,Fit-to-brief,Difficulty,Clarity,Rater,Item\n7,N,,1,-,2,Zoë,bcdfgh-02\n,,,\n9,Y,fine,5,3,4,,bcdfgh-01\n16,,,,,,,Total',
    'a repeated row': `${PLAIN}bcdfgh-02,,2,,1,no,\n`,
  }),
)('a sheet reads the same with %s', async (_, content) => {
  const ratings = [
    { item: 'bcdfgh-01', levels: { clarity: 4, difficulty: 3, fit_to_brief: 5, fit_for_students: 1 }, comment: 'fine' },
    { item: 'bcdfgh-02', levels: { clarity: 2, fit_to_brief: 1, fit_for_students: 0 }, comment: null },
  ];
  expect(await read(content)).toEqual({ sheets: [{ rater: 'Zoë', ratings }], problems: [] });
});

test.each([
  [PLAIN.replace(',4,', ',3.5,'), 'sheet:2: clarity is "3.5". Write one of 1, 2, 3, 4, 5, or leave the cell empty.'],
  [PLAIN.replace(',4,', ',0,'), 'sheet:2: clarity is "0".'],
  [
    PLAIN.replace('fine', '"two\nlines"').replace('no,', 'x,'),
    'sheet:4: fit_for_students is "x". Write one of yes, no',
  ],
  [PLAIN.replace(',4,', ',4,0,'), 'sheet:2: This row has 8 cells, and the header has 7.'],
  [PLAIN.replace('-02', '-03'), 'sheet:3: "bcdfgh-03" is not an item of the sample bcdfgh.'],
  [PLAIN.replace('bcdfgh-02', ''), 'sheet:3: The item is missing.'],
  [PLAIN.replace('-02', '-01'), 'sheet:3: "Zoë" has rated bcdfgh-01 differently at sheet:2.'],
  [PLAIN.replace('Zoë', ''), 'sheet:2: No rater is named.'],
  [`${PLAIN}bcdfgh-01,Other,1,1,1,no`, 'sheet:3: The sheet has several raters, and this row names none.'],
  [`Title\n${PLAIN.replace('clarity', 'clear')}`, 'sheet:2: The header lacks clarity.'],
  ['', 'sheet:1: No row is the header.'],
  [Buffer.from('d0cf11e0a1b11ae1', 'hex'), 'sheet: This is an old .xls file'],
  [await writeZip(tree({ 'word/document.xml': '<a/>' })), 'sheet: It is neither an .xlsx nor an .ods file.'],
  [await writeZip(tree({ 'content.xml': '<table><table-row>' })), 'sheet: Its part content.xml is damaged.'],
  [
    await writeZip(
      tree({
        'content.xml': '<table><table-row number-rows-repeated="1e9"><table-cell value="1"/></table-row></table>',
      }),
    ),
    'sheet: It has a cell beyond row 20000',
  ],
])('a mistake has its line and cause: %#', async (content, problem) => {
  expect((await read(content)).problems).toEqual([expect.stringContaining(problem)]);
});

test('a sheet in a code page is refused until its encoding is named', async () => {
  const content = Buffer.from(PLAIN, 'latin1');
  expect((await read(content)).problems).toEqual([expect.stringContaining('sheet:2: The file is not UTF-8')]);
  expect(await read(content, undefined, { encoding: 'windows-1252' })).toEqual(await read(PLAIN));
});

test('--rater names a sheet without a name, and overrules none', async () => {
  expect((await read(PLAIN.replace('Zoë', ''), 'Given')).sheets).toMatchObject([{ rater: 'Given' }]);
  expect((await read(PLAIN, 'Given')).problems).toEqual([expect.stringContaining('another rater than "Given"')]);
});

// Saved by LibreOffice 7.4: two worksheets, a merged title, a note on a cell, a formula, and 3.5 shown as 4.
test.each(['saved.xlsx', 'saved.ods'])('%s gives the values of its cells, by their row', async (name) => {
  expect(await read(readFileSync(join(import.meta.dirname, 'fixtures', name)))).toEqual({
    sheets: [
      {
        rater: 'Zoë',
        ratings: [
          {
            item: 'bcdfgh-01',
            levels: { clarity: 4, difficulty: 4, fit_to_brief: 4, fit_for_students: 1 },
            comment: 'a & <b> next line',
          },
          { item: 'bcdfgh-02', levels: { fit_to_brief: 2, fit_for_students: 0 }, comment: null },
        ],
      },
    ],
    problems: [expect.stringContaining('sheet[ratings]:7: clarity is "3.5".')],
  });
});

const textOf = (...pieces) => fc.string({ unit: fc.constantFrom(...pieces) });

test('a sheet with any text put into it gives levels of the rubric, or mistakes with their line', async () => {
  let complete = 0;
  await fc.assert(
    fc.asyncProperty(fc.nat(PLAIN.length), textOf(...'",;\n14.e-'), async (at, text) => {
      const { sheets, problems } = await read(PLAIN.slice(0, at) + text + PLAIN.slice(at));
      const levels = sheets.flatMap(({ ratings }) => ratings.flatMap((each) => Object.values(each.levels)));
      expect(levels.filter((level) => ![0, 1, 2, 3, 4, 5].includes(level))).toEqual([]);
      expect(problems.filter((problem) => !/^sheet:\d+: /.test(problem))).toEqual([]);
      expect(levels.length + problems.length).toBeGreaterThan(0);
      if (problems.length === 0 && levels.length === 7) complete++;
    }),
    { seed: 1 },
  );
  expect(complete).toBeGreaterThan(10);
});

test('any text reads back from a workbook', async () => {
  const cell = textOf(...'=1<>&"\' é', '&amp;').map((text) => `${text}x`);
  await fc.assert(
    fc.asyncProperty(fc.array(fc.tuple(cell, cell)), async (rows) => {
      const workbook = await writeXlsx({ sheets: [{ name: 's', rows: [['a', 'b'], ...rows] }] });
      expect((await readWorkbook(workbook, 'f'))[0].rows).toEqual([['a', 'b'], ...rows]);
    }),
    { seed: 1, numRuns: 25 },
  );
});

test("a judge's answer is found after any reasoning", async () => {
  const levels = { clarity: 4, difficulty: 3, fit_to_brief: 5, fit_for_students: 1 };
  await fc.assert(
    fc.property(textOf(...'{}":\n ', '{"clarity": 1}'), textOf(...'{}"'), (reasoning, comment) => {
      const text = reasoning + JSON.stringify({ comment, ...levels });
      expect(readReply({ text, ending: 'whole' }, RUBRIC)).toEqual({ levels, comment, problem: null });
    }),
    { seed: 1 },
  );
});

test('the two empty sheets hold the same table', async () => {
  const sheets = await emptySheets(SAMPLE);
  vi.setSystemTime('2030-05-06');
  expect(await emptySheets(SAMPLE).finally(vi.useRealTimers)).toEqual(sheets);
  expect(sheets['ratings.csv']).toBe(`\uFEFF${HEADER}\r\nbcdfgh-01,,,,,,\r\nbcdfgh-02,,,,,,\r\n`);
  expect(await readWorkbook(sheets['ratings.xlsx'], 'ratings.xlsx')).toEqual([
    { name: 'ratings', rows: [HEADER.split(','), ['bcdfgh-01'], ['bcdfgh-02']] },
  ]);
});
