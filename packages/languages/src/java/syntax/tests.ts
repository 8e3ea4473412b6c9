import type { Node } from 'web-tree-sitter';
import { linesOf, nameOf } from '../../core/syntax/nodes.ts';
import type { DeclaredTest } from '../../core/syntax/syntax.ts';
import { modifiersOf, typesAround } from './functions.ts';

const TEST_ANNOTATIONS = ['Test', 'ParameterizedTest', 'RepeatedTest', 'TestFactory', 'PublicTest', 'HiddenTest'];

export function tests(root: Node): DeclaredTest[] {
  return root
    .descendantsOfType('method_declaration')
    .filter((method) => modifiersOf(method).some((name) => TEST_ANNOTATIONS.includes(name)))
    .map((method) => {
      const types = typesAround(method);
      return {
        name: nameOf(method),
        scope: types.map(nameOf),
        ...linesOf(method),
        // Whether an inherited test runs is up to the subclasses.
        unconditional: types.every(
          (type) => type.type === 'class_declaration' && !modifiersOf(type).includes('abstract'),
        ),
        replaced: false,
        expectedToFail: false,
      };
    });
}

export function entryPoint(root: Node): string | undefined {
  const main = root
    .descendantsOfType('method_declaration')
    .find((node) => nameOf(node) === 'main' && modifiersOf(node).includes('static'));
  return main && typesAround(main).map(nameOf).join('$');
}
