import type { Node } from 'web-tree-sitter';
import { type FunctionDefinition, field, namedFunctions, nodeName } from '../../core/syntax/nodes.ts';

export function functions(root: Node): FunctionDefinition[] {
  return namedFunctions(root, ['function_definition'], ['class_definition', 'function_definition']);
}

export function decoratorNames(definition: Node): string[] {
  if (definition.parent?.type !== 'decorated_definition') return [];
  return definition.parent.namedChildren
    .filter(({ type }) => type === 'decorator')
    .map(({ firstNamedChild }) => (field(firstNamedChild, 'function') ?? firstNamedChild)?.text ?? '');
}

export function isSpecial({ name }: FunctionDefinition): boolean {
  return name.startsWith('__') && name.endsWith('__');
}

export function isMain(node: Node): boolean {
  if (node.type === 'function_definition') return nodeName(node) === 'main';
  return node.type === 'if_statement' && (field(node, 'condition')?.text.includes('__main__') ?? false);
}
