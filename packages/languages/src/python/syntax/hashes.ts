import { extname } from 'node:path';
import { type Tree, textOf } from '@exgen/files';
import type { Node } from 'web-tree-sitter';
import { calleeName, field, fieldsOfAll } from '../../core/syntax/nodes.ts';
import { withTree } from '../../core/syntax/parse.ts';
import { wordSet } from '../../core/syntax/symbol-nodes.ts';
import { syntax } from './index.ts';

/** These only read through a view of a dict. */
const READERS = wordSet('sorted list tuple dict len sum min max any all enumerate zip map filter join');
const LARGEST_SOURCE = 256 * 1024;
const COMPILED = /\.(pyc|so)$/;

/** These hand out no set, and compute nothing from a hash or an address. */
const PLAIN_MODULES = wordSet(`abc bisect calendar cmath collections contextlib copy dataclasses datetime decimal enum
  fractions functools heapq io itertools json math numbers operator pytest re string textwrap typing unicodedata unittest`);

/** Ways to a set, a hash, an address, code that is not in the source, or a name that is only text. */
const TELLING_NAMES = wordSet(`set frozenset hash __hash__ id KeysView ItemsView __abstractmethods__ __required_keys__
  __optional_keys__ eval exec __import__ __builtins__ importorskip pytest_plugins Set MutableSet getattr __getattribute__
  attrgetter methodcaller globals __globals__ __subclasses__ get_type_hints resolve_name`);

/**
 * A dict keeps its order whatever the seed of hashing, so the seed shows only in a set or through `hash`. False only
 * for source that has no way to either, and imports nothing but plain modules and those of `own`.
 */
export function mayShowHashes(root: Node, own: ReadonlySet<string>): boolean {
  return (
    root.hasError ||
    root.descendantsOfType(['set', 'set_comprehension']).some((set) => !hidesOrder(set)) ||
    root.descendantsOfType('identifier').some((name) => TELLING_NAMES.has(name.text) && !makesHiddenSet(name)) ||
    root.descendantsOfType('call').some(isLooseView) ||
    root.descendantsOfType('attribute').some(isLooseKeys) ||
    importedPackages(root).some((name) => !PLAIN_MODULES.has(name) && !own.has(name))
  );
}

/** The set is only compared, searched, counted or sorted. With a `key`, ties would keep its order. */
function hidesOrder({ parent }: Node): boolean {
  if (parent?.type === 'comparison_operator') return true;
  const callee = parent?.type === 'argument_list' && parent.namedChildCount === 1 && field(parent.parent, 'function');
  return !!callee && ['len', 'sorted'].includes(callee.text);
}

function makesHiddenSet({ text, parent }: Node): boolean {
  return (text === 'set' || text === 'frozenset') && parent?.type === 'call' && hidesOrder(parent);
}

/** `a.keys() - b` is a set, so a view may go nowhere but straight into a loop or a reader. */
function isLooseView(call: Node): boolean {
  if (!['keys', 'items'].includes(calleeName(call))) return false;
  const { parent } = call;
  const isLooped = parent?.type === 'for_statement' || parent?.type === 'for_in_clause';
  return !isLooped && !(parent?.type === 'argument_list' && READERS.has(calleeName(parent.parent)));
}

/** As in `map(dict.keys, tables)`, where the call cannot be seen. */
function isLooseKeys(attribute: Node): boolean {
  const name = field(attribute, 'attribute')?.text;
  const isOfDict = name === 'keys' || (name === 'items' && field(attribute, 'object')?.text === 'dict');
  return isOfDict && attribute.parent?.type !== 'call';
}

function importedPackages(root: Node): string[] {
  const modules = [
    ...root.descendantsOfType('import_statement').flatMap((node) => node.childrenForFieldName('name')),
    ...fieldsOfAll(root, 'import_from_statement', 'module_name'),
  ];
  return modules
    .filter(({ type }) => type !== 'relative_import')
    .map((node) => node.descendantsOfType('identifier')[0]?.text ?? '');
}

/**
 * Another seed of hashing takes a new interpreter, which costs as much as seven forks. So a program that cannot tell
 * one from another keeps the first.
 */
export async function hashSeedFor(seed: number, files: Tree): Promise<number> {
  if (seed === 0 || files.keys().some((path) => COMPILED.test(path))) return seed;
  const sources = [...files].filter(([path]) => extname(path) === '.py');
  const own = new Set(sources.flatMap(([path]) => path.slice(0, -'.py'.length).split('/')));
  for (const [path, { length }] of sources)
    if (
      length > LARGEST_SOURCE ||
      (await withTree(syntax, path, textOf(files, path), (root) => mayShowHashes(root, own))) !== false
    )
      return seed;
  return 0;
}
