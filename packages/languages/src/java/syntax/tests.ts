import type { Node } from 'web-tree-sitter';
import { lineRange, nodeName } from '../../core/syntax/nodes.ts';
import type { DeclaredTest } from '../../core/syntax/syntax.ts';
import { isMain, modifierNames, typesAround } from './functions.ts';

const TEST_ANNOTATIONS = ['Test', 'ParameterizedTest', 'RepeatedTest', 'TestFactory', 'PublicTest', 'HiddenTest'];

export function tests(root: Node): DeclaredTest[] {
  return root
    .descendantsOfType('method_declaration')
    .filter((method) => modifierNames(method).some((name) => TEST_ANNOTATIONS.includes(name)))
    .map((method) => {
      const types = typesAround(method);
      return {
        name: nodeName(method),
        scope: types.map(nodeName),
        ...lineRange(method),
        // Whether an inherited test runs is up to the subclasses.
        unconditional: types.every(
          (type) => type.type === 'class_declaration' && !modifierNames(type).includes('abstract'),
        ),
      };
    });
}

export function entryPoint(root: Node): string | undefined {
  const main = root.descendantsOfType('method_declaration').find(isMain);
  return main && typesAround(main).map(nodeName).join('$');
}
