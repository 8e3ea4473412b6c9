import type { Node } from 'web-tree-sitter';
import { ancestorsOf, type DeclaredTest, type LanguageSyntax, linesOf, nameOf } from '../language.ts';

const TEST_ANNOTATIONS = ['Test', 'ParameterizedTest', 'RepeatedTest', 'TestFactory', 'PublicTest', 'HiddenTest'];
const TYPES = ['class_declaration', 'interface_declaration', 'enum_declaration', 'record_declaration'];

export const java: LanguageSyntax = {
  grammars: { '.java': 'tree-sitter-java/tree-sitter-java.wasm' },
  tests,
  entryPoint,
};

function tests(root: Node): DeclaredTest[] {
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

function entryPoint(root: Node): string | undefined {
  const main = root
    .descendantsOfType('method_declaration')
    .find((node) => nameOf(node) === 'main' && modifiersOf(node).includes('static'));
  return main && typesAround(main).map(nameOf).join('$');
}

function typesAround(node: Node): Node[] {
  return ancestorsOf(node)
    .filter(({ type }) => TYPES.includes(type))
    .reverse();
}

/** Keywords, and annotations by their simple names. */
function modifiersOf(declaration: Node): string[] {
  const modifiers = declaration.children.find(({ type }) => type === 'modifiers')?.children ?? [];
  return modifiers.map((modifier) => (nameOf(modifier) || modifier.text).split('.').at(-1) ?? '');
}
