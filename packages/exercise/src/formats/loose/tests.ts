import { basename, dirname, extname, join } from 'node:path';
import { detectLanguage, isSourceOf, isTestFile } from '@exgen/languages';
import type { Inventory } from './inventory.ts';
import type { Layout } from './layout.ts';
import { isDocumentation, isMakefile, isOfTests, isSetUp, isSource, looksLikeTest, readName, stemOf } from './names.ts';
import { firstAtEachPath, type Piece, textIn } from './piece.ts';

const INPUT = /(?<![a-z])(inputs?|stdin|in)(?![a-z])/gi;
const ANSWER = /(?<![a-z])(expected[_-]outputs?|outputs?|expected|exp|stdout|out|answers?|ans)(?![a-z])/gi;

/** The tests, wherever they lie. Where several places have a copy of one, the instructor's counts. */
export function findTests(inventory: Inventory, layout: Layout): Piece[] {
  const { tests, solution, starter, inPlace } = inventory;
  if (layout.tests !== undefined && tests.length > 0) {
    const atHome = tests.map((piece) => (piece.real.startsWith('..') ? piece : { ...piece, path: piece.real }));
    return atHome.map((piece) => inItsPart(piece, solution));
  }
  const { true: ofSolution = [], false: others = [] } = Object.groupBy(
    inPlace,
    ({ path }) => `${readName(stemOf(path)).part === 'solution'}`,
  );
  const here = solution.filter(({ branch }) => !branch);
  const own = starter.length > 0 ? [others, here] : [here, others];
  const places = [ofSolution, ...own, starter].map((place) => place.filter(({ path }) => isOfTests(path)));
  const chosen: Piece[] = [];
  for (const place of [tests, ...places])
    chosen.push(...place.filter((piece) => !chosen.some((other) => other.path === piece.path || isCopy(other, piece))));
  return chosen.filter(({ path }) => !/^readme/i.test(basename(path)) || !isDocumentation(path)).map(withEntry);
}

/** The solution's branch may have more tests than students get. Its copy of a file counts if it only adds to theirs. */
export function withBranchTests(tests: readonly Piece[], onBranch: readonly Piece[]): Piece[] {
  const linesOf = (piece: Piece): Set<string> =>
    new Set(
      textIn(piece)
        .replace(/\.skip\b/g, '')
        .split(/\s*\n\s*/)
        .filter(Boolean),
    );
  const more = onBranch.filter((piece) => {
    const own = tests.find(({ real }) => real === piece.real);
    if (!own) return isOfTests(piece.path) && !tests.some((other) => isCopy(other, piece));
    const isToBeWritten = !declaresTests(own) && declaresTests(piece);
    return (
      isSource(own.path) && textIn(own) !== textIn(piece) && (isToBeWritten || linesOf(own).isSubsetOf(linesOf(piece)))
    );
  });
  return firstAtEachPath([...more.map(withEntry), ...tests]);
}

/** Build files and the like. A makefile that builds no test is none. */
export function findSetUp({ solution, starter, inPlace }: Inventory): Piece[] {
  const setsUp = (piece: Piece): boolean =>
    isSetUp(piece.path) && (!isMakefile(piece.path) || /test|check/i.test(textIn(piece)));
  return firstAtEachPath([...inPlace, ...solution, ...starter].filter(setsUp));
}

/** Under the names that exgen's runners look for: `tests.py` becomes `test_tests.py`, and `input1.txt` a `.in` file. */
export function withRunnableNames(tests: readonly Piece[], language: string): Piece[] {
  const sources = tests.filter(
    ({ path }) => isSourceOf(language, path) && !/(^|\/)(conftest|__init__)\.py$/.test(path),
  );
  const others = sources.filter(({ path }) => !isTestFile(language, path));
  const hasUsual = others.length < sources.length;
  const cases = hasUsual ? [] : asCases(tests);
  if (cases.some(({ path }) => path.endsWith('.in'))) return cases;
  if (!['python', 'c', 'javascript', 'typescript'].includes(language)) return [...tests];
  const isTest = (piece: Piece): boolean => declaresTests(piece) && (!hasUsual || looksLikeTest(piece.path));
  const renamed = sources.length === 1 ? others : others.filter(isTest);
  return tests.map((piece) => (renamed.includes(piece) ? { ...piece, path: testName(piece.path) } : piece));
}

export function declaresTests(piece: Piece): boolean {
  return /\b(def|void) test|\b(describe|it|test)(\.\w+)?\s*[(`]|>>> |@Test\b/.test(textIn(piece));
}

function testName(path: string): string {
  return /\.(py|c)$/.test(path) ? join(dirname(path), `test_${basename(path)}`) : path.replace(/\.\w+$/, '.test$&');
}

/** An input and its answer have the same path but for those words. */
function asCases(tests: readonly Piece[]): Piece[] {
  const keyOf = (path: string, words: RegExp): string | undefined =>
    !isSource(path) && path.match(words) ? path.replace(words, '').replace(/\.txt$/, '') : undefined;
  const names = new Map<Piece, string>();
  for (const input of tests) {
    const key = keyOf(input.path, INPUT);
    const answer =
      key === undefined ? undefined : tests.find((each) => each !== input && keyOf(each.path, ANSWER) === key);
    const name = input.path.replace(/\.(in|txt)$/, '');
    const isUsual = input.path.endsWith('.in') && [`${name}.ans`, `${name}.out`].includes(answer?.path ?? '');
    if (answer && !isUsual) names.set(input, `${name}.in`).set(answer, `${name}.ans`);
  }
  return tests.map((piece) => ({ ...piece, path: names.get(piece) ?? piece.path }));
}

function isCopy(a: Piece, b: Piece): boolean {
  const nameOf = ({ path }: Piece): string => basename(path).replace(/[_.-]?(solution|starter)s?/i, '');
  return (
    detectLanguage([a.path]) !== undefined &&
    looksLikeTest(a.path) &&
    extname(a.path) === extname(b.path) &&
    nameOf(a) === nameOf(b)
  );
}

/** Tests in the solution's folder stay beside it. */
function inItsPart(piece: Piece, solution: readonly Piece[]): Piece {
  const holder = solution.find(({ entry, branch }) => !branch && piece.real.startsWith(`${entry}/`));
  return holder ? { ...piece, path: piece.real.slice(holder.entry.length + 1) } : piece;
}

/** Named by its folder of tests, if it lies in one. */
function withEntry(piece: Piece): Piece {
  if (piece.real.startsWith('..') && !isOfTests(piece.path)) return piece;
  const names = piece.real.split('/');
  const at = names.findIndex((_, index) => isOfTests(join(...names.slice(0, index + 1), 'x')));
  return {
    ...piece,
    entry: piece.real.startsWith('..') ? piece.entry : names.slice(0, at < 0 ? undefined : at + 1).join('/'),
  };
}
