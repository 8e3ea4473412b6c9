import type { Node, Tree } from 'web-tree-sitter';

/** A function, method or constructor that has a name and a body. */
export interface FunctionDefinition {
  name: string;
  /** The classes and functions around it, outermost first. */
  scope: string[];
  node: Node;
  body: Node;
}

export interface Edit {
  start: number;
  end: number;
  text: string;
}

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

export function nodeName(definition: Node): string {
  return definition.childForFieldName('name')?.text ?? '';
}

export function field(node: Node | null | undefined, name: string): Node | undefined {
  return node?.childForFieldName(name) ?? undefined;
}

/** The names of those ancestors that have one of these types, outermost first. */
export function scopeNames(node: Node, types: readonly string[]): string[] {
  return ancestors(node, types).map(nodeName).reverse();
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

export function replace({ startIndex, endIndex }: Node, text: string): Edit {
  return { start: startIndex, end: endIndex, text };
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

/** The edits must not overlap. */
export function applyEdits(text: string, edits: readonly Edit[]): string {
  return edits
    .toSorted((a, b) => b.start - a.start)
    .reduce((result, edit) => result.slice(0, edit.start) + edit.text + result.slice(edit.end), text);
}

/** `f` of `f()` and of `x.f()`. */
export function calleeName(call: Node): string {
  const callee = field(call, 'function') ?? field(call, 'name');
  return (field(callee, 'attribute') ?? field(callee, 'property') ?? callee)?.text ?? '';
}

/** The definitions of these types that have a body. The `scopes` around one give its scope. */
export function namedFunctions(root: Node, types: string[], scopes: string[]): FunctionDefinition[] {
  return root.descendantsOfType(types).flatMap((node) => {
    const body = field(node, 'body');
    return body ? { name: nodeName(node), scope: scopeNames(node, scopes), node, body } : [];
  });
}
