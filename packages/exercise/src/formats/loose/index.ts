import { basename, dirname, join, relative } from 'node:path';
import { type Tree, textOf } from '@exgen/files';
import { detectLanguage, isSourceOf, isTestFile } from '@exgen/languages';
import { listSome } from '@exgen/protocol';
import { STATEMENT } from '../../bundle.ts';
import type { Folder } from '../../folder.ts';
import { type ExerciseFormat, ImportedExercise, type LooseParts, sourceText } from '../../format.ts';
import { expectedPath, publicType } from './expected-path.ts';
import { assignRoles, filesUnder, looksLoose, type Roles } from './roles.ts';

/** A folder as a chat model hands it over: README.md, solution.py, starter.py, test_x.py. */
export const loose: ExerciseFormat = {
  id: 'loose',
  name: 'loose files',
  detect: ({ files, folders }) => looksLoose(files, folders),
  read,
};

async function read(folder: Folder, given: LooseParts): Promise<ImportedExercise> {
  const tree = new Map([...folder.tree()].filter(([path]) => !path.startsWith('.')));
  const roles = assignRoles(tree, folder.path, given);
  const language = detectLanguage(filesUnder(tree, [roles.solution]).keys()) ?? '';
  const imported = new ImportedExercise();
  const add = (path: string, from: string): void => imported.add(path, tree.get(from) as Uint8Array, from);
  const note = (part: keyof LooseParts, entries: string[], more = ''): void => {
    const found = `${listSome(entries)}${more}${given[part] ? '' : ' (guessed)'}`;
    imported.notes.push(`${part}: ${entries.length > 0 ? found : `none found; name it with --${part}`}`);
  };

  if (roles.statement) add(STATEMENT, roles.statement);
  note('statement', [roles.statement ?? []].flat());
  for (const part of ['starter', 'solution'] as const) {
    const entry = roles[part];
    const places = entry ? placeProgram(tree, entry, roles) : new Map<string, string>();
    for (const path of entry ? roles.support : []) add(join(part, path), path);
    for (const [from, to] of places) imported.add(join(part, to), underName(tree, from, to), from);
    const renamed = [...places].find(([from, to]) => basename(from) !== basename(to));
    note(part, [entry ?? []].flat(), renamed ? `, run as ${renamed[1]}` : '');
  }
  const testPaths = [...filesUnder(tree, roles.tests).keys()];
  for (const path of testPaths) add(join('tests', testName(path, testPaths, language)), path);
  for (const path of roles.testSupport) add(join('tests', path), path);
  note('tests', roles.tests);
  imported.setSettings({ title: /^#\s+(.+)/m.exec(textOf(tree, roles.statement ?? ''))?.[1] ?? folder.name, language });
  return imported;
}

/** For each file of a program, where the tests expect it. The starter goes where the solution does. */
function placeProgram(tree: Tree, entry: string, roles: Roles): Map<string, string> {
  const { solution, tests, testSupport, support } = roles;
  const paths = [...filesUnder(tree, [entry]).keys()];
  const testTree = filesUnder(tree, [...tests, ...testSupport]);
  const [only, ...more] = paths;
  if (only && more.length === 0 && detectLanguage(paths)) {
    const [ofSolution = only, ...others] = filesUnder(tree, [solution]).keys();
    const model = others.length > 0 ? only : ofSolution;
    const text = textOf(tree, model);
    const type = model.endsWith('.java') ? publicType(text) : undefined;
    const expected = expectedPath({ path: model, text }, testTree, [...testTree.keys(), ...support]);
    return new Map([[only, expected ?? (type ? `${type}.java` : basename(model))]]);
  }
  const reference = new RegExp(`(from|import) ${RegExp.escape(solution)}\\.\\w|['"/]${RegExp.escape(solution)}/`);
  const isNamedByTests = testTree.keys().some((path) => reference.test(textOf(testTree, path)));
  return new Map(
    paths.map((path) => [path, join(isNamedByTests ? solution : '.', relative(entry, path) || basename(path))]),
  );
}

/** A public Java class must be called as its file is. */
function underName(tree: Tree, from: string, to: string): Uint8Array | string {
  const text = sourceText(tree, from);
  const type = from.endsWith('.java') && basename(from) !== basename(to) && publicType(text);
  return type ? text.replace(new RegExp(`\\b${type}\\b`, 'g'), basename(to, '.java')) : (tree.get(from) as Uint8Array);
}

/** A lone file of tests, such as `tests.py`, gets a name that its framework looks for. */
function testName(path: string, all: readonly string[], language: string): string {
  const sources = all.filter((each) => isSourceOf(language, each) && !/(^|\/)(conftest|__init__)\.py$/.test(each));
  if (sources.length !== 1 || sources[0] !== path || language === 'java' || isTestFile(language, path)) return path;
  return language === 'python' || language === 'c'
    ? join(dirname(path), `test_${basename(path)}`)
    : path.replace(/\.\w+$/, '.test$&');
}
