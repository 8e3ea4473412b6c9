import { basename } from 'node:path';
import { textOf } from '@exgen/files';
import { ExgenError } from '@exgen/protocol';
import { STATEMENT } from '../../bundle.ts';
import type { Folder } from '../../folder.ts';
import { type FileFormat, ImportedExercise, unsupported } from '../../format.ts';
import type { Passage } from '../../origins.ts';
import { addRequirements } from '../requirements.ts';
import { installedBy, withoutMagics } from './magics.ts';
import { type Cell, type Notebook, readNotebook, sourceOf } from './notebook.ts';
import { CONFIG, type Delimiters, readDelimiters, replaceRegions } from './regions.ts';
import { cellParts, hiddenTestWriter, type TestCell } from './write.ts';

const PROGRAM = 'notebook.py';
const STUB = ['# YOUR CODE HERE', 'raise NotImplementedError()'];
/** What nbgrader makes from `source`, or collects from the students. */
const COPIES = ['release', 'submitted', 'autograded', 'feedback', 'downloaded', 'solution', 'exchange'];
/** A larger file of the folder is taken only if the code names it. */
const LARGEST_UNNAMED = 2 ** 20;

export const nbgrader: FileFormat = {
  name: 'nbgrader',
  extension: '.ipynb',
  copiesIn: ({ files, folders }) =>
    folders.includes('source') && (files.includes(CONFIG) || COPIES.slice(0, 3).some((name) => folders.includes(name)))
      ? COPIES
      : [],
  list(folder, file) {
    const bytes = folder.file(file) ?? new Uint8Array();
    if (!/"nbgrader"\s*:\s*\{/.test(Buffer.from(bytes).toString('latin1').replaceAll('\0', ''))) return [];
    return [{ name: basename(file, '.ipynb'), read: async () => read(folder, file, readNotebook(bytes, file)) }];
  },
};

async function read(folder: Folder, file: string, notebook: Notebook): Promise<ImportedExercise> {
  const marks = readDelimiters(folder);
  requireSource(notebook, marks);
  // What comes after the last answer and the last test, such as a command to hand in, has no part in the grade.
  const end = notebook.cells.findLastIndex(({ grade, solution, type }) => type === 'code' && (grade || solution));
  const code = notebook.cells.slice(0, end + 1).filter(({ type }) => type === 'code');
  const cells = code.map((cell) => ({ ...cell, lines: withoutMagics(cell) }));
  const tests = nameTests(cells.filter(isTest));
  const imported = new ImportedExercise();
  for (const test of tests)
    for (const [path, lines] of cellParts(test, marks)) imported.addPassages(`tests/${path}`, lines);

  const testsText = sourceOf(tests.flatMap(({ lines }) => lines));
  const isByHand = (cell: Cell): boolean => !!cell.grade && !!cell.solution && !definesAnyOf(cell, testsText);
  const program = (linesOf: (cell: Cell) => Passage[]): Passage[] =>
    cells.flatMap((cell) => [{ text: isTest(cell) ? '' : `__cell__ = ${cell.number}` }, ...linesOf(cell)]);
  imported.addPassages(
    `solution/${PROGRAM}`,
    program((cell) => (isTest(cell) ? [] : cell.lines)),
  );
  imported.addPassages(
    `starter/${PROGRAM}`,
    program((cell) => (isByHand(cell) ? cell.lines : released(cell, marks))),
  );
  const byHand = notebook.cells.filter((cell) => cell.grade && cell.solution).map(({ number }) => number);
  if (byHand.length > 0)
    imported.notes.push(`Answers that are marked by hand are not checked: cell ${byHand.join(', ')}.`);

  const prose = notebook.cells
    .filter(({ type }) => type === 'markdown')
    .flatMap((cell) => [...released(cell, marks), { text: '\n' }]);
  // Without prose, the task is in the comments of the code.
  if (prose.some(({ text }) => /^[^#]*\p{L}/u.test(text))) imported.addPassages(STATEMENT, prose);
  else imported.lacks.add('statement');

  await addNeighbours(imported, folder, sourceOf(code.flatMap(({ lines }) => lines)));
  addRequirements(imported, installedBy(code));
  imported.setSettings({
    title: basename(file, '.ipynb'),
    language: 'python',
    framework: 'nbgrader',
    test_points: Object.fromEntries(tests.map(({ id, points = 0 }) => [id, points])),
  });
  imported.testWriter = hiddenTestWriter({
    file,
    text: notebook.text,
    marks,
    tests,
    program: textOf(imported.bundle, `solution/${PROGRAM}`),
  });
  return imported;
}

function requireSource({ language, cells }: Notebook, marks: Delimiters): void {
  if (!/^python/i.test(language)) throw unsupported(`notebooks in ${language}`);
  const answers = cells.filter(({ solution, type }) => solution && type === 'code');
  const hasRegions = cells.some(({ lines }) => sourceOf(lines).includes(marks.solution[0]));
  const isStub = ({ lines }: Cell): boolean => /YOUR CODE HERE\s+raise NotImplementedError/.test(sourceOf(lines));
  if (!hasRegions && (cells.some(({ checksum }) => checksum) || answers.some(isStub)))
    throw new ExgenError(
      'input',
      "It is a student's copy, without the solution and the hidden tests. Check the notebook in source/.",
    );
  if (cells.some((cell) => isTest(cell) && /^\s*#+\s*(HASHED\s+)?AUTOTEST\b/m.test(sourceOf(cell.lines))))
    throw unsupported('tests that nbgrader generates from AUTOTEST lines');
  if (!cells.some(isTest))
    throw new ExgenError('input', 'It has no cell with autograder tests, so there is nothing to run.');
  if (answers.length === 0 && !hasRegions)
    throw new ExgenError('input', 'No code cell is marked as an answer, so it has no solution.');
}

function isTest({ type, grade, solution, lines }: Cell): boolean {
  return type === 'code' && !!grade && !solution && lines.length > 0;
}

function nameTests(cells: readonly Cell[]): TestCell[] {
  const ids = cells.map(({ grade_id, number }) => grade_id?.replace(/[^\w-]/g, '_') || `cell-${number}`);
  const twice = ids.find((id, at) => ids.indexOf(id) !== at);
  if (twice) throw new ExgenError('input', `Two cells have the id ${twice}, which nbgrader does not allow.`);
  return cells.map((cell, at) => ({ ...cell, id: ids[at] ?? '' }));
}

/** What the student gets of a cell. Visible tests tell of the task too, so they stay as comments. */
function released(cell: Cell, { solution, hidden }: Delimiters): Passage[] {
  const { lines, type } = cell;
  if (isTest(cell)) return replaceRegions(lines, hidden).map((line) => ({ ...line, text: `# ${line.text}` }));
  const stub = type === 'code' ? STUB : [];
  if (!cell.solution || sourceOf(lines).includes(solution[0])) return replaceRegions(lines, solution, stub);
  return stub.map((text) => ({ ...lines[0], text }));
}

function definesAnyOf({ lines }: Cell, text: string): boolean {
  const names = sourceOf(lines).matchAll(/^(?:def|class) (\w+)|^(\w+) *=/gm);
  return names.some(([, defined, assigned]) => new RegExp(`\\b${defined ?? assigned}\\b`).test(text));
}

/** nbgrader runs a notebook among the other files of its assignment. */
async function addNeighbours(imported: ImportedExercise, folder: Folder, code: string): Promise<void> {
  for (const name of folder.files.filter((each) => !/\.ipynb$|^\./.test(each) || code.includes(each))) {
    const bytes = folder.file(name) ?? new Uint8Array();
    if (name !== PROGRAM && (bytes.length <= LARGEST_UNNAMED || code.includes(name)))
      imported.add(`tests/${name}`, bytes, name);
  }
  const modules = folder.files
    .filter((name) => name.endsWith('.py'))
    .map((name) => textOf(imported.bundle, `tests/${name}`));
  const named = [code, ...modules].join('\n');
  for (const name of folder.folders)
    if (new RegExp(`(["'/]|(from|import) +)${RegExp.escape(name)}(?![\\w-])`).test(named))
      imported.addTree(`tests/${name}`, (await folder.enter(name)).tree(), name);
}
