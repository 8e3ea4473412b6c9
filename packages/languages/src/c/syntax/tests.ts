import type { Node } from 'web-tree-sitter';
import { calleeName, field, lineRange } from '../../core/syntax/nodes.ts';
import type { DeclaredTest } from '../../core/syntax/syntax.ts';
import { functionName, functions } from './functions.ts';

/** The functions `test...` that take nothing, and that no other function calls as its helper. */
export function tests(root: Node): DeclaredTest[] {
  const called = root.descendantsOfType('call_expression').map(calleeName);
  return root
    .descendantsOfType('function_definition')
    .filter((node) => {
      const parameters = field(field(node, 'declarator'), 'parameters')?.namedChildren ?? [];
      const name = functionName(node);
      return (
        name.startsWith('test') &&
        node.childForFieldName('type')?.text === 'void' &&
        parameters.every(({ text }) => text === 'void') &&
        !called.includes(name)
      );
    })
    .map((node) => ({
      name: functionName(node),
      scope: [],
      ...lineRange(node),
      unconditional: node.parent?.type === 'translation_unit',
    }));
}

export function entryPoint(root: Node): string | undefined {
  return functions(root).find(({ name }) => name === 'main')?.name;
}
