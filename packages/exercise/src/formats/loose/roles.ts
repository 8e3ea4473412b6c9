import { join, relative, resolve } from 'node:path';
import { type Tree, textOf } from '@exgen/files';
import { BUILD_FILES, detectLanguage, isTestFile, LANGUAGE_NAMES } from '@exgen/languages';
import { ExgenError, listSome } from '@exgen/protocol';
import type { Folder } from '../../folder.ts';
import type { LooseParts } from '../../format.ts';
import { expectedPath } from './expected-path.ts';

/** Which file or folder plays which part. */
export interface Roles {
  statement: string | undefined;
  starter: string | undefined;
  solution: string;
  tests: string[];
  /** Files that go with the tests, and files that go with both programs. */
  testSupport: string[];
  support: string[];
}

const STATEMENT = /^(statement|problem|instructions?|exercise|assignment|task|description).*\.(md|markdown|txt|rst)$/i;
const README = /^readme(\.(md|markdown|txt|rst))?$/i;
const SOLUTION = /(^|[_.-])(solutions?|reference|answer|solved)([_.-]|$)|(Solution|Reference)\./i;
const STARTER = /(^|[_.-])(starter|skeleton|stub|scaffold)([_.-]|$)|Starter\.|^template(\.|$)/i;
const TESTS_FOLDER = /^(tests?|specs?|__tests__|src\/test)$/i;
const TEST_SUPPORT = [...BUILD_FILES, 'conftest.py', 'requirements.txt', 'Makefile', 'makefile', 'GNUmakefile'];

export function looksLoose(files: readonly string[], folders: readonly string[]): boolean {
  const programs = [...files.filter((name) => detectLanguage([name]) && !looksLikeTest(name)), ...folders];
  return (
    (files.some(looksLikeTest) || folders.some((name) => TESTS_FOLDER.test(name))) &&
    programs.some((name) => SOLUTION.test(name))
  );
}

export async function mayBeLoose(folder: Folder): Promise<boolean> {
  const { files, folders } = folder;
  if (!files.some((name) => STATEMENT.test(name) || README.test(name))) return false;
  const inSrc = folders.includes('src') && (await folder.enter('src')).folders.includes('test');
  return inSrc || files.some(looksLikeTest) || folders.some((name) => TESTS_FOLDER.test(name));
}

/** The files of a file or folder. */
export function filesUnder(tree: Tree, entries: readonly (string | undefined)[]): Tree {
  return new Map(
    [...tree].filter(([path]) => entries.some((entry) => entry !== undefined && `${path}/`.startsWith(`${entry}/`))),
  );
}

export function assignRoles(tree: Tree, folder: string, parts: LooseParts): Roles {
  const given = locate(tree, folder, parts);
  // Maven keeps the program and its tests in one folder.
  const isSplit = filesUnder(tree, ['src/test']).size > 0;
  const entries = [...tree.keys()].map((path) => path.split('/', isSplit && path.startsWith('src/') ? 2 : 1).join('/'));
  const free = [...new Set(entries)].filter((entry) => !Object.values(given).includes(entry));
  const tests = given.tests
    ? [given.tests]
    : free.filter((entry) => (tree.has(entry) ? looksLikeTest(entry) : TESTS_FOLDER.test(entry)));
  const testSupport = free.filter((entry) => TEST_SUPPORT.includes(entry));
  const programs = free.filter(
    (entry) => ![...tests, ...testSupport].includes(entry) && detectLanguage(filesUnder(tree, [entry]).keys()),
  );
  const namedStarter = given.starter ?? programs.find((entry) => STARTER.test(entry));
  const solution = given.solution ?? guessSolution(programs.filter((entry) => entry !== namedStarter));
  // What has the name that the tests import, or defines what the solution does, is another version of the program.
  const testFiles = filesUnder(tree, [...tests, ...testSupport]);
  const imported = expectedPath({ path: solution, text: textOf(tree, solution) }, testFiles, []);
  const defined = definedNames(filesUnder(tree, [solution]));
  const rivals = programs.filter(
    (entry) =>
      entry !== solution &&
      (definedNames(filesUnder(tree, [entry])).some((name) => defined.includes(name)) ||
        (entry === imported && !namedStarter)),
  );
  const starter = namedStarter ?? rivals[0];
  const prose = [STATEMENT, README, /\.md$/i].map((pattern) =>
    free.find((entry) => pattern.test(entry) && tree.has(entry) && !SOLUTION.test(entry)),
  );
  const statement = given.statement ?? prose.find(Boolean);
  const taken = filesUnder(tree, [statement, starter, solution, ...rivals, ...tests, ...testSupport]);
  const support = [...tree.keys()].filter(
    (path) =>
      !taken.has(path) && !/\.md$/i.test(path) && !(detectLanguage([path]) && SOLUTION.test(path.split('/')[0] ?? '')),
  );
  return { statement, starter, solution, tests, testSupport, support };
}

function looksLikeTest(name: string): boolean {
  return (
    /\.(in|ans|out)$|^tests?\.(py|c|[jt]s)$/.test(name) || LANGUAGE_NAMES.some((language) => isTestFile(language, name))
  );
}

/** The names that sources define at their top level. */
function definedNames(files: Tree): string[] {
  const definition =
    /^(?:[a-z]+ )*(?:def|class|function|interface|enum|record) (\w+)|^(?!static)\w[\w *]*?\b(\w+)\([^;{]*\)\s*\{/gm;
  return [...files.keys()]
    .filter((path) => detectLanguage([path]))
    .flatMap((path) => [...textOf(files, path).matchAll(definition)].map(([, named, ofC]) => named ?? ofC ?? ''))
    .filter((name) => !/^main$/i.test(name));
}

function guessSolution(programs: readonly string[]): string {
  const named = programs.filter((entry) => SOLUTION.test(entry));
  const choices = named.length > 0 ? named : programs;
  if (choices[0] !== undefined && choices.length === 1) return choices[0];
  const doubt = choices.length > 1 ? `Any of ${listSome(choices)} may be` : 'Nothing looks like';
  throw new ExgenError('input', `${doubt} the solution. Name it with --solution.`);
}

/** A part may be named from within the folder, or from where the user stands. */
function locate(tree: Tree, folder: string, parts: LooseParts): LooseParts {
  const located = Object.entries(parts).flatMap(([part, path]) => {
    if (path === undefined) return [];
    const found = [join(path, '.'), relative(resolve(folder), resolve(path))].find(
      (entry) => filesUnder(tree, [entry]).size > 0,
    );
    if (!found) throw new ExgenError('input', `--${part} names ${path}, which is not a file or folder in ${folder}.`);
    return [[part, found]];
  });
  return Object.fromEntries(located);
}
