import type { Node, Tree } from 'web-tree-sitter';
import type { FunctionDefinition } from './syntax.ts';

/** What the grammars call the part before a member. */
const RECEIVERS = ['object', 'operand', 'value', 'argument', 'scope', 'path'];

export function lineRange(node: Node): { line: number; endLine: number } {
  return { line: node.startPosition.row + 1, endLine: node.endPosition.row + 1 };
}

interface Link {
  node: Node;
  type: string;
  above?: Link | null;
}

const links = new WeakMap<Tree, Map<number, Link>>();

/** From the parent up. tree-sitter finds a parent by coming down from the root, so each is asked for only once. */
function* linksAbove(node: Node): Generator<Link> {
  const known = links.getOrInsertComputed(node.tree, () => new Map());
  const toLink = (each: Node | null): Link | null =>
    each && known.getOrInsertComputed(each.id, () => ({ node: each, type: each.type }));
  for (let link = toLink(node.parent); link; link = link.above ??= toLink(link.node.parent)) yield link;
}

/** Innermost first. With `types`, only those that have one of them. */
export function ancestors(node: Node, types?: readonly string[]): Node[] {
  return [...linksAbove(node)].filter(({ type }) => !types || types.includes(type)).map((link) => link.node);
}

export function nodeName(definition: Node | null | undefined): string {
  return field(definition, 'name')?.text ?? '';
}

export function field(node: Node | null | undefined, name: string): Node | undefined {
  return node?.childForFieldName(name) ?? undefined;
}

/** The nodes from `root` down, in the order of the text. It keeps no stack frames, however deep the tree. */
export function* walk(root: Node, enters: (node: Node) => boolean = () => true): Generator<Node> {
  const waiting = [root];
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    yield node;
    if (!enters(node)) continue;
    // tree-sitter would look for the parent from the root, which takes quadratic time in a long sum.
    for (const child of node.children.toReversed())
      waiting.push(Object.defineProperty(child, 'parent', { value: node, configurable: true }));
  }
}

/** That field of each node of these types. */
export function fieldsOfAll(root: Node, types: string | string[], name: string): Node[] {
  return root.descendantsOfType(types).flatMap((node) => field(node, name) ?? []);
}

export function isField(node: Node, parentType: string, name: string): boolean {
  const { parent } = node;
  return parent?.type === parentType && field(parent, name)?.id === node.id;
}

/** The innermost ancestor that has one of these types. */
export function closest(node: Node, types: readonly string[]): Node | undefined {
  return linksAbove(node).find(({ type }) => types.includes(type))?.node;
}

export function unwrap(node: Node): Node {
  let inner = node;
  while (inner.type === 'parenthesized_expression' && inner.firstNamedChild) inner = inner.firstNamedChild;
  return inner;
}

export function isComment({ type }: Node): boolean {
  return type.endsWith('comment');
}

export function isName({ type, childCount }: Node): boolean {
  return childCount === 0 && type.includes('identifier');
}

export function namesIn(root: Node): Node[] {
  return [...walk(root).filter(isName)];
}

export function withoutComments(list: Node | undefined): Node[] {
  return list?.namedChildren.filter(({ type }) => !type.endsWith('comment')) ?? [];
}

export function startLine(node: Node): number {
  return node.startPosition.row + 1;
}

/** Finds the definitions of these types that have a name and a body. The `scopes` around one give its scope. */
export function functionFinder(
  types: string[],
  scopes: string[],
  name: (definition: Node) => string = nodeName,
): (root: Node) => FunctionDefinition[] {
  return (root) =>
    root.descendantsOfType(types).flatMap((node) => {
      const body = field(node, 'body');
      return body && name(node)
        ? { name: name(node), scope: ancestors(node, scopes).map(name).reverse(), node, body }
        : [];
    });
}

/** `f` of `f()`, `x.f()`, `new f()` and `await f()`. Empty for what is not a call. */
export function calleeName(call: Node | null | undefined): string {
  if (call?.type.startsWith('await')) return calleeName(call.firstNamedChild);
  if (!field(call, 'arguments')) return '';
  const callee = field(call, 'function') ?? field(call, 'name') ?? field(call, 'constructor') ?? field(call, 'type');
  return (firstField(callee, ['attribute', 'property', 'field', 'name']) ?? callee)?.text ?? '';
}

/** `x` of `x.f()` and `x::f()`. */
export function callReceiver(call: Node | null | undefined): Node | undefined {
  const callee = field(call, 'function');
  const isMember = firstField(callee, ['object', 'field', 'scope', 'path']);
  return field(call, 'object') ?? (isMember && firstField(callee, RECEIVERS));
}

function firstField(node: Node | undefined, names: readonly string[]): Node | undefined {
  return names
    .values()
    .map((name) => field(node, name))
    .find(Boolean);
}

export function callArguments(call: Node | null | undefined): Node[] {
  return withoutComments(field(call, 'arguments'));
}
