import type { Node } from 'web-tree-sitter';
import { ancestorsOf, type FunctionDefinition, field, nameOf, scopeOf } from '../../core/syntax/nodes.ts';

export const TYPES = ['class_declaration', 'interface_declaration', 'enum_declaration', 'record_declaration'];
export const METHODS = ['method_declaration', 'constructor_declaration', 'compact_constructor_declaration'];

export function functions(root: Node): FunctionDefinition[] {
  return root.descendantsOfType(METHODS).flatMap((node) => {
    const body = field(node, 'body');
    return body ? { name: nameOf(node), scope: scopeOf(node, [...TYPES, ...METHODS]), node, body } : [];
  });
}

export function typesAround(node: Node): Node[] {
  return ancestorsOf(node, TYPES).reverse();
}

/** Keywords, and annotations by their simple names. */
export function modifiersOf(declaration: Node): string[] {
  const modifiers = declaration.children.find(({ type }) => type === 'modifiers')?.children ?? [];
  return modifiers.map((modifier) => (nameOf(modifier) || modifier.text).split('.').at(-1) ?? '');
}

export function isSpecial({ name, node }: FunctionDefinition): boolean {
  return node.type !== 'method_declaration' || ['toString', 'equals', 'hashCode', 'clone', 'finalize'].includes(name);
}

export function isMain(node: Node): boolean {
  return node.type === 'method_declaration' && nameOf(node) === 'main' && modifiersOf(node).includes('static');
}
