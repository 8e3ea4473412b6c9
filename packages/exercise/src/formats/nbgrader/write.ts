import { encodeText, textOf } from '@exgen/files';
import { libraryImports, type NewTest, plainAssertions, type TestStyle } from '@exgen/languages';
import { ExgenError } from '@exgen/protocol';
import type { Passage } from '../../origins.ts';
import type { TestWriter } from '../../test-writer.ts';
import { appendToCell, type Cell, sourceOf } from './notebook.ts';
import type { Delimiters } from './regions.ts';

const NEW = '.strengthened-new';
const OWN_NOTE = /^# Written by exgen strengthen\b/;
/** The last statement of a cell, if it shows no value. A value would be the cell's score. */
const SHOWS_NOTHING =
  /^(assert|print\b|_strengthened|(try|except|else|finally|for|while|if|elif|with|def|del|import|from|pass)\b|[\w.]*(assert|ok_|eq_|test|check)\w*\(|["']|[\w, [\].]+[-+*/]?=[^=])|;\s*$/;

export interface TestCell extends Cell {
  id: string;
}

interface Original {
  file: string;
  text: string;
  marks: Delimiters;
  tests: readonly TestCell[];
  /** The solution's cells, as in the bundle. */
  program: string;
}

/** The files of a cell with tests. The regions that exgen has added are files of their own, so that it knows them again. */
export function cellParts(cell: TestCell, { hidden }: Delimiters): [path: string, lines: Passage[]][] {
  const { lines } = cell;
  const starts = lines.flatMap(({ text }, at) =>
    text.includes(hidden[0]) && OWN_NOTE.test(lines[at + 1]?.text ?? '') ? at : [],
  );
  const isLast = lines.findLast(({ text }) => text.trim())?.text.includes(hidden[1]);
  const cut = (isLast && starts[0]) || lines.length;
  const parts: [string, Passage[]][] = [
    [pathOf(cell, ''), lines.slice(0, cut)],
    [pathOf(cell, '.strengthened'), lines.slice(cut)],
  ];
  return parts.filter(([, own]) => own.length > 0);
}

/** Adds each test, hidden, to a cell that tests the same function. So no cell is new, and no points change. */
export function hiddenTestWriter(original: Original): TestWriter {
  const { file, text, marks } = original;
  const comment = (mark: string): string => (mark.startsWith('#') ? mark : `### ${mark}`);
  return {
    write(tests, style) {
      const byCell = [...Map.groupBy(tests, (test) => cellFor(test, original))].flatMap(([cell, own]) =>
        cell ? { cell, own } : [],
      );
      if (byCell.length === 0)
        throw new ExgenError(
          'input',
          'The cells that test it end in a value, which may be their score. More lines would change that.',
        );
      const files = byCell.map(({ cell, own }) => {
        const lines = [
          comment(marks.hidden[0]),
          `# ${style.note}`,
          ...assertions(own, style),
          comment(marks.hidden[1]),
        ];
        return [pathOf(cell, NEW), encodeText(lines.join('\n'))] as const;
      });
      return { files: new Map(files), count: byCell.flatMap(({ own }) => own).length };
    },
    place(files) {
      const cells = original.tests.filter((cell) => files.has(pathOf(cell, NEW)));
      const changed = cells.reduce(
        (all, cell) => appendToCell(all, cell.number, textOf(files, pathOf(cell, NEW)).split('\n')),
        text,
      );
      const names = cells.map(({ number, id }) => `cell ${number} (${id})`).join(', ');
      return {
        files: [{ path: file, text: changed, before: text }],
        notes: [`They are hidden tests in ${names}. Generate the assignment again.`],
      };
    },
  };
}

function pathOf({ number, id }: TestCell, ending: string): string {
  return `cells/${number}-${id}${ending}.py`;
}

/** Of the cells after the last definition of what the test calls, the one that calls it most. */
function cellFor({ input, lines }: NewTest, { tests, program }: Original): TestCell | undefined {
  const names = input.map(({ name }) => RegExp.escape(name));
  const defined = new RegExp(`^[ \\t]*(def|class) (${names.join('|')})\\b`, 'm');
  const after = Number.parseInt(program.split(/^__cell__ = /m).findLast((cell) => defined.test(cell)) ?? '0', 10);
  const callee = input.findLast(({ kind }) => kind !== 'get')?.name ?? '';
  const expectsError = lines.some(({ expected }) => expected?.kind === 'error');
  const fit = ({ lines: own, points }: TestCell): number => {
    const source = sourceOf(own);
    const calls = source.split(new RegExp(`\\b${RegExp.escape(callee)}[(,]`)).length - 1;
    return (
      calls && Math.min(calls, 9) + (/\bexcept\b|raises/i.test(source) === expectsError ? 10 : 0) + (points ? 20 : 0)
    );
  };
  const open = tests.filter(
    ({ number, lines: own }) =>
      number > after && SHOWS_NOTHING.test(own.findLast(({ text }) => /^[^\s#)\]}]/.test(text))?.text ?? 'pass'),
  );
  return open.toSorted((a, b) => fit(b) - fit(a))[0];
}

/** What needs variables or imports goes into a function, so that no name of the notebook changes. */
function assertions(tests: readonly NewTest[], style: TestStyle): string[] {
  const lines = tests.flatMap((test) => plainAssertions(test.lines, style));
  const imports = libraryImports(lines.join('\n'));
  if (imports.length === 0 && !lines.some((line) => /^\w+ = /.test(line))) return lines;
  return ['def _strengthened():', ...[...imports, ...lines].map((line) => `    ${line}`), '_strengthened()'];
}
