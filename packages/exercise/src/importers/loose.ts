import { basename, dirname, isAbsolute, join, relative, resolve } from 'node:path';
import { type Tree, textOf } from '@exgen/files';
import { ExgenError, listSome } from '@exgen/protocol';
import { BUILD_FILES } from '../build-files/declarations.ts';
import { STATEMENT } from '../bundle.ts';
import { isSourceOf, isTestFile, LANGUAGE_NAMES, languageOf } from '../languages.ts';
import { Imported, type Importer } from './importer.ts';
import { expectedPath } from './loose-names.ts';
import type { Place } from './place.ts';

/** Files or folders that the user has named, in place of a guess. */
export interface LooseParts {
  statement?: string;
  starter?: string;
  solution?: string;
  tests?: string;
}

const NAMES = {
  statement:
    /^(statement|problem|instructions?|exercise|assignment|task|description|readme)\b.*\.(md|markdown|txt|rst)$/i,
  solution: /(^|[_.-])(solutions?|reference|answer|solved)([_.-]|$)|(Solution|Reference)\./i,
  starter: /(^|[_.-])(starter|template|skeleton|stub|student|scaffold)([_.-]|$)|(Starter|Template)\./i,
  tests: /^(tests?|specs?|__tests__)$/i,
};

const TEST_SUPPORT = new Set([...BUILD_FILES, 'conftest.py', 'requirements.txt', 'Makefile', 'makefile']);

function looksLikeTest(path: string): boolean {
  return /\.(in|ans)$|^tests?\.py$/.test(path) || LANGUAGE_NAMES.some((language) => isTestFile(language, path));
}

/** A folder as a chat model hands it over: README.md, solution.py, starter.py, test_x.py. */
export function looseImporter(given: LooseParts = {}): Importer {
  return {
    format: 'loose files',
    recognises: ({ files, folders }) =>
      (files.some(looksLikeTest) || folders.some((name) => NAMES.tests.test(name))) &&
      [...files.filter((name) => languageOf([name]) && !looksLikeTest(name)), ...folders].some((name) =>
        NAMES.solution.test(name),
      ),
    read: async (place) => read(place, given),
  };
}

function read(place: Place, given: LooseParts): Imported {
  const tree = new Map([...place.tree()].filter(([path]) => !path.startsWith('.')));
  const tops = [...new Set([...tree.keys()].map((path) => path.split('/')[0] ?? ''))];
  const under = (top: string): string[] => [...tree.keys()].filter((path) => `${path}/`.startsWith(`${top}/`));
  const named = (part: keyof LooseParts): string[] | undefined => {
    const path = given[part];
    if (path === undefined) return undefined;
    const found = [isAbsolute(path) ? [] : join(path, '.'), relative(resolve(place.path), resolve(path))]
      .flat()
      .find((each) => under(each).length > 0);
    if (!found) throw new ExgenError('input', `--${part} names ${path}, which is no file or folder in ${place.path}.`);
    return [found];
  };
  const claimed = (['statement', 'starter', 'solution', 'tests'] as const).flatMap((part) => named(part) ?? []);
  const free = tops.filter((top) => !claimed.includes(top));
  const tests = named('tests') ?? free.filter((top) => (tree.has(top) ? looksLikeTest(top) : NAMES.tests.test(top)));
  const code = free.filter(
    (top) => !tests.includes(top) && !TEST_SUPPORT.has(top) && under(top).some((path) => languageOf([path])),
  );
  const [byName, starterByName] = [NAMES.solution, NAMES.starter].map((pattern) =>
    code.filter((top) => pattern.test(top)),
  ) as [string[], string[]];
  const unnamed = code.filter((top) => !byName.includes(top) && !starterByName.includes(top));
  const solution = named('solution') ?? (byName.length > 0 ? byName : unnamed);
  if (solution.length === 0 || (solution.length > 1 && !given.solution)) {
    throw new ExgenError(
      'input',
      `${solution.length > 1 ? `Any of ${listSome(solution)} may be` : 'Nothing looks like'} the solution. Name it with --solution.`,
    );
  }
  const testPaths = [...tests.flatMap(under), ...free.filter((top) => TEST_SUPPORT.has(top))];
  const testTree = new Map(testPaths.map((path) => [path, tree.get(path) as Uint8Array]));
  const solutionPaths = solution.flatMap(under);
  const language = languageOf(solutionPaths) ?? '';
  const sourceOf = (path: string): { path: string; text: string } => ({ path, text: textOf(tree, path) });
  const expected = (path: string, others: string[]): string | undefined =>
    expectedPath(language, sourceOf(path), testTree, others);
  // A file with the very name that the tests import, beside a solution, is what the student edits.
  const wanted = solutionPaths.length === 1 ? expected(solutionPaths[0] ?? '', testPaths) : undefined;
  const starter =
    named('starter') ??
    (starterByName.length > 0
      ? starterByName.slice(0, 1)
      : unnamed.filter((top) => top === wanted && !solution.includes(top)));
  const markdown = free.filter((top) => /\.md$/i.test(top) && !NAMES.solution.test(top));
  const [statement] = named('statement') ?? [
    ...free
      .filter((top) => NAMES.statement.test(top))
      .sort((a, b) => Number(/^readme/i.test(a)) - Number(/^readme/i.test(b))),
    ...markdown,
  ];
  const taken = new Set([...solutionPaths, ...starter.flatMap(under), ...testPaths, statement]);
  const support = [...tree.keys()].filter(
    (path) => !taken.has(path) && !/\.md$/i.test(path) && !NAMES.solution.test(path.split('/')[0] ?? ''),
  );

  const imported = new Imported();
  const note = (part: keyof LooseParts, paths: string[], more = ''): void =>
    void imported.notes.push(
      `${part}: ${listSome(paths) || 'none found'}${more}${given[part] ? '' : paths.length > 0 ? ' (guessed)' : `; name it with --${part}`}`,
    );
  if (statement) imported.add(STATEMENT, textOf(tree, statement), statement);
  note('statement', statement ? [statement] : []);
  for (const [part, [top]] of [
    ['starter', starter],
    ['solution', solution],
  ] as const) {
    const paths = top ? under(top) : [];
    const [only] = paths.length === 1 && isSourceOf(language, paths[0] ?? '') ? paths : [];
    const name =
      only &&
      ((language === 'java'
        ? expected(only, [])
        : expected(solutionPaths.length === 1 ? (solutionPaths[0] ?? '') : only, [...testPaths, ...support])) ??
        basename(only));
    for (const path of paths.length > 0 ? support : [])
      imported.add(join(part, path), tree.get(path) as Uint8Array, path);
    for (const path of paths)
      imported.add(
        join(part, name || relative(tree.has(top ?? '') ? dirname(path) : (top ?? ''), path)),
        tree.get(path) as Uint8Array,
        path,
      );
    note(part, top ? [top] : [], name && name !== basename(only ?? '') ? `, run as ${name}` : '');
  }
  imported.addTree('tests', withTestNames(testTree, language), '.');
  for (const path of testTree.keys()) imported.origins.set(join('tests', testName(path, testTree, language)), path);
  note('tests', tests);
  imported.setSettings({
    title: /^#\s+(.+)/m.exec(statement ? textOf(tree, statement) : '')?.[1] ?? place.name,
    language,
  });
  return imported;
}

function withTestNames(tests: Tree, language: string): Tree {
  return new Map([...tests].map(([path, content]) => [testName(path, tests, language), content]));
}

/** A lone file of tests, such as `tests.py`, gets a name that its framework looks for. */
function testName(path: string, tests: Tree, language: string): string {
  const sources = [...tests.keys()].filter((each) => isSourceOf(language, each) && !TEST_SUPPORT.has(basename(each)));
  if (sources.length !== 1 || sources[0] !== path || language === 'java' || isTestFile(language, path)) return path;
  return language === 'python' || language === 'c'
    ? join(dirname(path), `test_${basename(path)}`)
    : path.replace(/\.\w+$/, '.test$&');
}
