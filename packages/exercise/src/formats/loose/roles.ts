import { basename, dirname } from 'node:path';
import { detectLanguage, isInLanguage } from '@exgen/languages';
import { ExgenError, listSome } from '@exgen/protocol';
import { folderAt } from '../../course/reach.ts';
import type { Folder } from '../../folder.ts';
import { type Inventory, takeInventory } from './inventory.ts';
import { type Layout, PARTS } from './layout.ts';
import {
  isDocument,
  isOfTests,
  isProgram,
  isSource,
  looksLikeTest,
  type PartName,
  readName,
  statementRank,
  stemOf,
} from './names.ts';
import { eitherOf, howToName, type Pair, rivalsAmong } from './pairs.ts';
import { entriesOf, mentionedBy, type Piece, textIn, without } from './piece.ts';
import { findPrograms, isOfProgram, type Programs } from './programs.ts';
import { findSetUp, findTests, withBranchTests, withRunnableNames } from './tests.ts';

const MOST_POINTER_WORDS = 60;
const LEAST_TASK_WORDS = 12;

/** Which file plays which part. */
export interface Roles extends Record<PartName, Piece[]> {
  language: string;
  pairs: Pair[];
  basis: Programs['basis'];
  /** Files that go with the tests, and files that go with both programs. */
  setUp: Piece[];
  support: Piece[];
}

/** Refuses an exercise of which a part is not found, or is in doubt. */
export async function assignRoles(folder: Folder, layout: Layout): Promise<Roles> {
  const inventory = withSolutionApart(await takeInventory(folder, layout), layout);
  const ownTests = findTests(inventory, layout);
  const statement = findStatement(inventory, layout, layout.file ? stemOf(layout.file) : folder.name);
  const code = (pieces: Piece[]): Piece[] => without(pieces, ownTests, statement).filter(isOfProgram);
  const files = {
    starter: code(inventory.starter),
    solution: code(inventory.solution),
    inPlace: code(inventory.inPlace),
  };
  const programs = findPrograms({ folder, layout, files, tests: withRunnableNames(ownTests, '') });
  if (!programs) {
    const starter = [...files.starter, ...files.inPlace].filter(({ path }) => isProgram(path));
    throw notFound('solution', { statement, starter, tests: ownTests }, solutionHint(inventory));
  }
  const onBranch = [...(programs.onBranch ?? []), ...inventory.solution.filter(({ branch }) => branch)];
  const found = layout.tests ? ownTests : withBranchTests(ownTests, onBranch);
  const language = layout.settings?.language ?? languageOf(programs.solution, found);
  const tests = withRunnableNames(found, language);
  const setUp = without(findSetUp(inventory), tests);
  const handedOut = statement.map((own) => programs.handedOut?.find(({ real }) => real === own.real) ?? own);
  const roles = {
    ...withoutStrays(programs, files.inPlace, [...tests, ...setUp]),
    statement: handedOut,
    tests,
    setUp,
    language,
  };
  if (!layout.isCandidate) await requireParts(roles, layout, folder);
  return roles;
}

/** A folder for grading may hold the solution beside the tests. It counts where there is no other. */
function withSolutionApart(inventory: Inventory, layout: Layout): Inventory {
  const isNamed = ({ path }: Piece): boolean =>
    isSource(path) && /(^|[_.-])solution([_.-]|$)/i.test(stemOf(path)) && !looksLikeTest(path);
  const named = [...inventory.inPlace, ...inventory.tests].filter(isNamed);
  if (layout.solution || inventory.solution.length > 0 || !named.every(({ real }) => isOfTests(real))) return inventory;
  const solution = named.map((piece) => ({ ...piece, path: basename(piece.path), entry: piece.real }));
  return { ...inventory, solution, inPlace: without(inventory.inPlace, named), tests: without(inventory.tests, named) };
}

/** What was taken for what. */
export function describeTaken(parts: Partial<Record<PartName, Piece[]>>): string {
  const taken = PARTS.flatMap((part) =>
    parts[part]?.length ? `${listSome(entriesOf(parts[part]), 3)} for the ${part}` : [],
  );
  return taken.length > 0 ? `exgen took ${taken.join('; ')}.` : '';
}

/** Leaves out further versions of the program, and sorts the other files in place into support and the rest. */
function withoutStrays(programs: Programs, inPlace: Piece[], tests: Piece[]): Programs & { support: Piece[] } {
  const paired = programs.pairs.map((pair) => pair.solution);
  const solution = without(programs.solution, rivalsAmong(without(programs.solution, paired), paired, tests));
  const free = without(inPlace, programs.solution, programs.starter);
  const named = free.filter(({ path }) => readName(stemOf(path)).part === 'solution' && readName(stemOf(path)).isSure);
  const others = without(free, without(named, mentionedBy(programs.starter, named)));
  const kept = programs.basis === 'branch' ? others : without(others, rivalsAmong(others, solution, tests));
  // Beside a starter's own folder lie the instructor's scripts, which students do not get.
  const isApart = programs.starter.some(({ entry, real }) => entry !== '.' && entry !== real);
  const used = mentionedBy([...solution, ...programs.starter, ...tests], kept);
  const support = kept.filter((piece) => !isApart || !isProgram(piece.path) || used.includes(piece));
  return { ...programs, solution, support };
}

async function requireParts(roles: Roles, layout: Layout, folder: Folder): Promise<void> {
  const { statement, starter, solution, tests, support, basis, language } = roles;
  if (language === '')
    throw notFound(
      'solution',
      { statement, tests },
      `${listSome(entriesOf(solution))} has no code in a language that exgen runs.`,
    );
  if (tests.length === 0) {
    const hasCommands = !!(await folderAt(folder, '.github/classroom'))?.files.includes('autograding.json');
    throw notFound('tests', roles, hasCommands ? 'exgen does not run the commands of autograding.json.' : '');
  }
  const isIo = tests.some(({ path }) => path.endsWith('.in'));
  if (starter.length === 0 && layout.starter !== 'none' && basis !== 'branch' && !isIo) {
    const others = entriesOf(support.filter(({ path }) => isProgram(path)));
    const hint = others.length > 0 ? `Nothing shows ${listSome(others)} to be a version of the solution. ` : '';
    throw notFound('starter', roles, `${hint}If students start from nothing, the starter is "none".`);
  }
  if (statement.length === 0 && layout.statement !== 'none' && !starter.some(statesTask))
    throw notFound('statement', roles, 'To check the exercise without one, the statement is "none".');
}

/** The task may be in the starter's comments. The checks that need a statement are then skipped. */
function statesTask(piece: Piece): boolean {
  const comments = isSource(piece.path)
    ? textIn(piece).match(/"""[\s\S]*?"""|\/\*[\s\S]*?\*\/|^\s*(#\s|\/\/).*/gm)
    : [];
  return (comments?.join(' ').match(/\p{L}+/gu)?.length ?? 0) >= LEAST_TASK_WORDS;
}

function notFound(part: PartName, taken: Partial<Record<PartName, Piece[]>>, hint: string): ExgenError {
  const lacking = part === 'tests' ? 'There are no tests' : `There is no ${part}`;
  const sentences = [`${lacking} that exgen can find.`, describeTaken(taken), howToName(part), hint];
  return new ExgenError('input', sentences.filter(Boolean).join(' '));
}

function solutionHint({ solution, inPlace }: Inventory): string {
  const named = [...solution, ...inPlace.filter(({ path }) => readName(stemOf(path)).part === 'solution')];
  const unread = named.filter(({ path }) => !isSource(path));
  return unread.length > 0
    ? `${listSome(entriesOf(unread))} has no code in a language that exgen runs.`
    : 'exgen looks for a file, folder or git branch with a name such as "solution", and for BEGIN SOLUTION markers.';
}

function languageOf(solution: readonly Piece[], tests: readonly Piece[]): string {
  const paths = solution.map(({ path }) => path);
  const ofTests = detectLanguage(tests.map(({ path }) => path).filter(looksLikeTest));
  // A program may be nothing but headers.
  return (ofTests && paths.some((path) => isInLanguage(ofTests, path)) && ofTests) || (detectLanguage(paths) ?? '');
}

/** In the exercise's folder, or else in its `docs`, with the starter, or under the exercise's name elsewhere. */
function findStatement(inventory: Inventory, layout: Layout, name: string): Piece[] {
  if (layout.statement !== undefined) return inventory.statement;
  const isInDocs = ({ path }: Piece): boolean =>
    ['statement', 'starter'].includes(readName(dirname(path)).part ?? '') && readName(dirname(path)).key === '';
  const atTop = (pieces: Piece[]): Piece[] => pieces.filter(({ path }) => dirname(path) === '.');
  // Only a whole project's README is the task. Beside a bare solution it explains that.
  const isProject = inventory.solution.some(({ path }) => isOfTests(path));
  const places = [
    atTop(inventory.inPlace),
    inventory.inPlace.filter(isInDocs),
    inventory.statement,
    atTop(inventory.starter),
    isProject ? atTop(inventory.solution) : [],
  ];
  const ranked = places.flatMap((place, at) =>
    place.flatMap((piece) => {
      const rank = statementRank(piece.path, readName(name).key);
      // A PDF or a stray note yields to a proper statement anywhere.
      return rank === undefined
        ? []
        : { piece: { ...piece, entry: piece.real }, rank: (rank > 4 ? 100 * rank : rank) + 10 * at };
    }),
  );
  const best = Math.min(...ranked.map(({ rank }) => rank));
  const chosen = ranked.filter(({ rank }) => rank === best).map(({ piece }) => piece);
  if (chosen.length > 1 && best < 700 && !layout.isCandidate) throw eitherOf(entriesOf(chosen), 'statement');
  return chosen.slice(0, 1).flatMap((first) => withLinked(first, places.flat()));
}

/** A README of a few lines may only point to the task. If that is a PDF, the README alone would be misjudged. */
function withLinked(first: Piece, others: readonly Piece[]): Piece[] {
  const text = textIn(first);
  const isLinked = (piece: Piece): boolean =>
    piece.real !== first.real && text.includes(basename(piece.real)) && statementRank(piece.path, '') !== undefined;
  const linked =
    text.split(/\s+/).length > MOST_POINTER_WORDS
      ? []
      : others.filter(isLinked).map((piece) => ({ ...piece, entry: piece.real }));
  const documents = linked.filter(({ real }) => isDocument(real));
  return documents.length > 0 ? documents : [first, ...linked];
}
