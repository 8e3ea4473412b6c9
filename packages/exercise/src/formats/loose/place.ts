import { basename, dirname, extname, join } from 'node:path';
import { encodeText } from '@exgen/files';
import { isAt } from '../../course/reach.ts';
import { expectedPath, publicType } from './expected-path.ts';
import { isMakefile, isProgram, isSource, readName, stemOf } from './names.ts';
import { alignSolution } from './pairs.ts';
import { firstAtEachPath, mentionedBy, type Piece, textIn } from './piece.ts';
import { loadedPaths, quotedWords } from './references.ts';
import type { Roles } from './roles.ts';

export type Placed = Record<'starter' | 'solution' | 'tests', Piece[]>;

/** Takes the path of a program's file to where the tests expect it. */
type Move = (path: string) => string;

/** Both programs in full, each where the tests look for it. */
export function placeParts(roles: Roles): Placed {
  const { starter, support, setUp, pairs } = roles;
  const own = alignSolution(roles.solution, pairs);
  const tests = firstAtEachPath([...roles.tests, ...setUp]);
  // A solution may have only the files that change. One with files of its own may have done away with the starter's.
  const isPartial = own.every(({ path }) => !isProgram(path) || starter.some((each) => each.path === path));
  const used = mentionedBy([...own, ...tests, ...support], starter);
  const given = starter.filter(
    (piece) => !piece.passages && (isPartial || !isProgram(piece.path) || used.includes(piece)),
  );
  const move = findMove(own, roles, tests);
  const moved = (pieces: Piece[]): Piece[] => pieces.map((piece) => ({ ...piece, path: move(piece.path) }));
  // A program that goes into a folder of its own, such as solution/, may still import what lies in place.
  const goesDeeper = own.some(({ path }) => move(path).split('/').length > path.split('/').length);
  const staying = support.filter(({ path }) => goesDeeper || !isSource(path));
  const place = (pieces: Piece[]): Piece[] => firstAtEachPath([...moved([...pieces, ...support]), ...staying]);
  const hasStarter = starter.length > 0 || (roles.basis === 'branch' && support.some(({ path }) => isProgram(path)));
  const placed = { starter: hasStarter ? place(starter) : [], solution: place([...own, ...given]), tests };
  return {
    starter: withNewNames(placed.starter).map((piece) => underName(piece, piece)),
    solution: withNewNames(placed.solution.map(withoutBuildTag)).map((piece) =>
      underName(piece, pairs.find(({ solution }) => solution.real === piece.real)?.starter ?? piece),
    ),
    tests: tests.filter((piece) => !isMakefile(piece.path) || fitsPlaces(piece, roles, placed.solution)),
  };
}

function findMove(own: readonly Piece[], roles: Roles, tests: readonly Piece[]): Move {
  const sources = own.filter(({ path }) => isProgram(path));
  if (roles.language !== 'java') {
    const move = byImports(sources, roles, tests) ?? byQuotedNames(sources, roles, tests);
    if (move) return move;
  }
  const [only, ...more] = sources.filter(({ path }) => !/\.h(pp)?$/.test(path));
  if (!only || more.length > 0) return (path) => path;
  const text = textIn(only);
  const testFiles = new Map(tests.map(({ path, content }) => [path, content]));
  const others = [...tests, ...roles.support].map(({ path }) => path);
  const expected = expectedPath({ path: only.path, text }, testFiles, others);
  const type = only.path.endsWith('.java') ? publicType(text) : undefined;
  const isNameless = roles.starter.some(({ real }) => /starter|skeleton|stub|template/i.test(basename(real)));
  const isNamedByStarter =
    !isNameless &&
    roles.starter.some((piece) => piece.path === only.path && publicType(textIn(piece)) === stemOf(piece.path));
  if (isNamedByStarter) return (path) => path;
  const name = type ? (expected ?? `${type}.java`) : isNameless ? basename(only.real) : basename(only.path);
  const target = type || !expected ? join(dirname(only.path), name) : expected;
  return (path) => (path === only.path ? target : path);
}

/** By an import of a file under the starter's name or, short of that, under the solution's. */
function byImports(sources: readonly Piece[], { support }: Roles, tests: readonly Piece[]): Move | undefined {
  const taken = new Set([...tests, ...support].map(({ path }) => bare(path)));
  const loaded = tests
    .flatMap(loadedPaths)
    .map(bare)
    .filter((path) => !taken.has(path));
  const found = [({ path }: Piece) => path, ({ path, real }: Piece) => join(dirname(path), basename(real))].flatMap(
    (nameOf) =>
      sources.flatMap((piece) => {
        const name = bare(nameOf(piece));
        const matches = loaded.filter((path) => basename(path) === basename(name));
        const ofStarter = matches.filter((path) => path !== bare(piece.real));
        const path = matches.find((each) => each === name) ?? ofStarter[0] ?? matches[0];
        return path === undefined ? [] : { path, name, isOfSolution: name !== bare(piece.path) };
      }),
  );
  const [first] = found;
  if (!first) return undefined;
  const [from, to] = withoutCommonEnd(first.name, first.path);
  const shift = isOnSearchPath(from, to, tests, support) ? (path: string) => path : shifted(from, to);
  const names = new Map(
    first.isOfSolution ? sources.map(({ path, real }) => [path, join(dirname(path), basename(real))]) : [],
  );
  return (path) => shift(names.get(path) ?? path);
}

/** Tests that put a path together name its folder or its file in quotes. Of a choice, the default counts. */
function byQuotedNames(sources: readonly Piece[], { starter }: Roles, tests: readonly Piece[]): Move | undefined {
  const code = tests.filter(({ path }) => isSource(path));
  const words = new Set(code.flatMap(quotedWords).flatMap((word) => word.split('/')));
  const text = code.map(textIn).join('\n');
  const choose = (names: string[]): string | undefined => {
    const quoted = names.filter((name) => words.has(name));
    const isDefault = (name: string): boolean =>
      new RegExp(
        `(env\\w*(\\.get)?\\(.*,|default\\s*=|\\|\\||\\?\\?|\\belse|\\?.*:)\\s*["'\`][./]*${RegExp.escape(name)}["'\`/.]`,
      ).test(text);
    return quoted.find(isDefault) ?? quoted[0];
  };
  const versions = [...starter, ...sources].filter(({ path }) => isProgram(path));
  const folders = versions.filter(({ entry, real }) => entry !== '.' && entry !== real).map(({ entry }) => entry);
  const folder = choose(folders.map((entry) => basename(entry)));
  const files = sources.length === 1 ? versions.map(({ real }) => basename(real)) : [];
  const file = choose(files) ?? choose(files.map(stemOf).filter((stem) => stem !== folder));
  if (!folder && !file) return undefined;
  const [only] = sources;
  const rename: Move = (path) =>
    file && path === only?.path ? join(dirname(path), stemOf(file) + extname(path)) : path;
  const isImportedBare =
    !!only?.path.endsWith('.py') && /sys\.path/.test(text) && !/import_module|spec_from|runpy/.test(text);
  const home = isImportedBare ? undefined : folders.find((entry) => basename(entry) === folder);
  return (path) => join(home ?? '.', rename(path));
}

/** Python finds `lib/a.py` as `a` if the exercise says so, or if a test lies beside it. */
function isOnSearchPath(from: string, to: string, tests: readonly Piece[], support: readonly Piece[]): boolean {
  if (to !== '.' || from === '.' || !tests.some(({ path }) => path.endsWith('.py'))) return false;
  const setting = new RegExp(`(pythonpath|sys\\.path).*\\b${RegExp.escape(basename(from))}\\b`);
  return (
    tests.some(({ path }) => dirname(path) === from && path.endsWith('.py')) ||
    [...tests, ...support].some((piece) => setting.test(textIn(piece)))
  );
}

function shifted(from: string, to: string): Move {
  return (path) => (isAt(from, path) ? join(to, from === '.' ? path : path.slice(from.length)) : path);
}

function withoutCommonEnd(a: string, b: string): [string, string] {
  const isShared = a !== '.' && b !== '.' && basename(a) === basename(b) && basename(a) !== '..';
  return isShared ? withoutCommonEnd(dirname(a), dirname(b)) : [a, b];
}

/** As an import names it. */
function bare(path: string): string {
  return (isSource(path) ? path.slice(0, -extname(path).length) : path).replace(/\/(__init__|index)$/, '');
}

/** A makefile that builds from `solution/` or `starter/` is of no use once the program lies elsewhere. */
function fitsPlaces(makefile: Piece, { solution, starter }: Roles, placed: readonly Piece[]): boolean {
  const folders = [...solution, ...starter].filter(({ entry, real }) => entry !== '.' && entry !== real);
  const named = folders.filter(({ entry }) =>
    new RegExp(`\\b${RegExp.escape(basename(entry))}\\b`).test(textIn(makefile)),
  );
  return (
    named.length === 0 ||
    (new Set(named.map(({ entry }) => entry)).size === 1 &&
      placed.some(({ path }) => isAt(named[0]?.entry ?? '', path)))
  );
}

/** Files that run under other names must import each other by those. */
function withNewNames(pieces: Piece[]): Piece[] {
  const renamed = pieces.filter(
    ({ real, path }) => isProgram(path) && stemOf(real) !== stemOf(path) && readName(stemOf(real)).key !== '',
  );
  return pieces.map((piece) => {
    const others =
      isSource(piece.path) && !piece.passages
        ? renamed.filter((other) => other !== piece && readName(stemOf(other.real)).part)
        : [];
    const rename = (text: string, { real, path }: Piece): string =>
      text.replace(new RegExp(`\\b${RegExp.escape(stemOf(real))}\\b`, 'g'), stemOf(path));
    const edited = others.reduce(rename, textIn(piece));
    return others.length === 0 || edited === textIn(piece) ? piece : { ...piece, content: encodeText(edited) };
  });
}

/** Go courses keep a solution beside its starter by a tag that leaves it out of the usual build. */
function withoutBuildTag(piece: Piece): Piece {
  if (!piece.path.endsWith('.go') || piece.passages) return piece;
  const edited = textIn(piece).replace(/^\/\/(?:go:| ?\+)build (\w+)\r?$/gm, (line, tag: string) =>
    tag === 'ignore' || readName(tag).part === 'solution' ? '' : line,
  );
  return edited === textIn(piece) ? piece : { ...piece, content: encodeText(edited) };
}

/** A public Java class must be called as its file is, and be in the package that the tests know from the starter. */
function underName(piece: Piece, starter: Piece): Piece {
  if (!piece.path.endsWith('.java') || piece.passages) return piece;
  const text = textIn(piece);
  const declaration = /^[^\S\n]*package\s+[\w.]+\s*;/m;
  const [type, name] = [publicType(text), stemOf(piece.path)];
  const renamed =
    type && basename(piece.real) !== basename(piece.path) ? text.replace(new RegExp(`\\b${type}\\b`, 'g'), name) : text;
  const edited = renamed.replace(declaration, (own) =>
    /solution|reference/i.test(own) ? (declaration.exec(textIn(starter))?.[0] ?? '') : own,
  );
  return edited === text ? piece : { ...piece, content: encodeText(edited) };
}
