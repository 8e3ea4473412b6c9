import { basename, parse } from 'node:path';
import { type Tree, textOf } from '@exgen/files';
import type { Node } from 'web-tree-sitter';
import { field, nodeName } from '../../core/syntax/nodes.ts';
import { withTree } from '../../core/syntax/parse.ts';
import { SOURCE } from '../manifest.ts';
import { syntax } from '../syntax/index.ts';
import { CLASSES, FUNCTIONS } from '../syntax/names.ts';
import { isTestFile } from '../test-sources.ts';

/** The variable that a default export without a name is given. */
export const ANONYMOUS = '$exgenDefault';

export function modulesIn(program: Tree): string[] {
  return [...program.keys()].filter(
    (path) => SOURCE.test(path) && !isTestFile(path) && !/^\.|\.config\.\w+$/.test(basename(path)),
  );
}

/** What `read` finds in each module, by its path. */
export async function readModules<T>(program: Tree, read: (root: Node, path: string) => T): Promise<Map<string, T>> {
  const found = new Map<string, T>();
  for (const path of modulesIn(program))
    found.set(path, (await withTree(syntax, path, textOf(program, path), (root) => read(root, path))) as T);
  return found;
}

/** The names that the constructor of one of the module's objects may have. */
export function classNames(root: Node): string[] {
  return root
    .descendantsOfType([...CLASSES, 'function_declaration', 'function_expression'])
    .filter(({ isNamed }) => isNamed)
    .flatMap((node) => {
      const name = nodeName(node) || nodeName(node.parent);
      return name || (node.type === 'class' ? ['', 'default', ANONYMOUS] : []);
    });
}

export function isEsModule(root: Node): boolean {
  return root.namedChildren.some(({ type }) => type === 'export_statement');
}

/** What follows `export default`, or `module.exports =` unless that lists the exports. */
export function defaultExport(root: Node): Node | undefined {
  if (isEsModule(root)) {
    const statement = root.namedChildren.findLast(
      ({ type, children }) => type === 'export_statement' && children.some((each) => each.type === 'default'),
    );
    const alias = root.descendantsOfType('export_specifier').find((each) => field(each, 'alias')?.text === 'default');
    return field(statement, 'declaration') ?? field(statement, 'value') ?? field(alias, 'name');
  }
  const assignment = root
    .descendantsOfType('assignment_expression')
    .findLast((each) => field(each, 'left')?.text === 'module.exports');
  const value = field(assignment, 'right');
  return value && [...FUNCTIONS, ...CLASSES, 'identifier'].includes(value.type) ? value : undefined;
}

/** The name by which steps and new tests call the default export: its own, or else its file's. */
export function defaultName(root: Node, path: string): string | undefined {
  const value = defaultExport(root);
  if (!value) return undefined;
  const ofFile = parse(path).name.replace(/\W+(.?)/g, (_, letter: string) => letter.toUpperCase());
  const name = ofFile
    .replace(/^\d/, '_$&')
    .replace(/^./, (first) => (value.type === 'class' ? first.toUpperCase() : first));
  return value.type === 'identifier' ? value.text : nodeName(value) || name;
}
