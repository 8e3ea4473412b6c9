import type { Node } from 'web-tree-sitter';
import { type FunctionDefinition, field, nameOf, scopeOf } from '../../core/syntax/nodes.ts';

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

export function isSpecial({ name }: FunctionDefinition): boolean {
  return name.startsWith('__') && name.endsWith('__');
}

export function isMain(node: Node): boolean {
  if (node.type === 'function_definition') return nameOf(node) === 'main';
  return node.type === 'if_statement' && (field(node, 'condition')?.text.includes('__main__') ?? false);
}

/** `f` of `f()` and of `x.f()`. */
export function calleeName(call: Node): string {
  const callee = field(call, 'function');
  return (field(callee, 'attribute') ?? callee)?.text ?? '';
}
