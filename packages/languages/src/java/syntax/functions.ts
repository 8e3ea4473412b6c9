import type { Node } from 'web-tree-sitter';
import { ancestors, type FunctionDefinition, namedFunctions, nodeName } from '../../core/syntax/nodes.ts';

export const TYPES = ['class_declaration', 'interface_declaration', 'enum_declaration', 'record_declaration'];
export const METHODS = ['method_declaration', 'constructor_declaration', 'compact_constructor_declaration'];

export function functions(root: Node): FunctionDefinition[] {
  return namedFunctions(root, METHODS, [...TYPES, ...METHODS]);
}

export function typesAround(node: Node): Node[] {
  return ancestors(node, TYPES).reverse();
}

/** Keywords, and annotations by their simple names. */
export function modifierNames(declaration: Node): string[] {
  const modifiers = declaration.children.find(({ type }) => type === 'modifiers')?.children ?? [];
  return modifiers.map((modifier) => (nodeName(modifier) || modifier.text).split('.').at(-1) ?? '');
}

export function isSpecial({ name, node }: FunctionDefinition): boolean {
  return node.type !== 'method_declaration' || ['toString', 'equals', 'hashCode', 'clone', 'finalize'].includes(name);
}

export function isMain(node: Node): boolean {
  return node.type === 'method_declaration' && nodeName(node) === 'main' && modifierNames(node).includes('static');
}
