import type { Node } from 'web-tree-sitter';
import { linesOf } from '../../core/syntax/nodes.ts';
import type { DeclaredTest } from '../../core/syntax/syntax.ts';
import { functionName, functions } from './functions.ts';

/** The functions `test...` that take nothing, and that no other function calls as its helper. */
export function tests(root: Node): DeclaredTest[] {
  const called = root.descendantsOfType('call_expression').map((call) => call.childForFieldName('function')?.text);
  return root
    .descendantsOfType('function_definition')
    .filter((node) => {
      const parameters = node.childForFieldName('declarator')?.childForFieldName('parameters')?.namedChildren ?? [];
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
      ...linesOf(node),
      unconditional: node.parent?.type === 'translation_unit',
      replaced: false,
      expectedToFail: false,
    }));
}

export function entryPoint(root: Node): string | undefined {
  return functions(root).find(({ name }) => name === 'main')?.name;
}
