import type { Node } from 'web-tree-sitter';
import { type FunctionDefinition, field, nameOf, scopeOf } from '../../language.ts';

export function functions(root: Node): FunctionDefinition[] {
  return root.descendantsOfType('function_definition').flatMap((node) => {
    const body = field(node, 'body');
    const scope = scopeOf(node, ['class_definition', 'function_definition']);
    return body ? { name: nameOf(node), scope, node, body } : [];
  });
}

export function decoratorsOf(definition: Node): string[] {
  if (definition.parent?.type !== 'decorated_definition') return [];
  return definition.parent.namedChildren
    .filter(({ type }) => type === 'decorator')
    .map(({ firstNamedChild }) => (field(firstNamedChild, 'function') ?? firstNamedChild)?.text ?? '');
}
