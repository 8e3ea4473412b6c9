import type { Node } from 'web-tree-sitter';
import { lineRange, nodeName } from '../../core/syntax/nodes.ts';
import type { DeclaredTest, LanguageSyntax } from '../../core/syntax/syntax.ts';
import { constructs } from './constructs.ts';
import { declarations } from './declarations.ts';
import { mutation } from './mutation.ts';
import { functions, modifierNames, names, typesAround } from './names.ts';
import { statements } from './statements.ts';

const TEST_ANNOTATIONS = ['Test', 'ParameterizedTest', 'RepeatedTest', 'TestFactory', 'PublicTest', 'HiddenTest'];

export const syntax: LanguageSyntax = {
  grammars: { '.java': 'tree-sitter-java/tree-sitter-java.wasm' },
  entryPoint(root) {
    const main = root.descendantsOfType('method_declaration').find(isMain);
    return main && typesAround(main).map(nodeName).join('$');
  },
  tests,
  launchers: ['ProcessBuilder'],
  functions,
  isSpecial: ({ name, node }) =>
    node.type !== 'method_declaration' || ['toString', 'equals', 'hashCode', 'clone', 'finalize'].includes(name),
  isMain,
  tokens: {
    commentMark: '//',
    literals: [
      'string_literal',
      'character_literal',
      'decimal_integer_literal',
      'decimal_floating_point_literal',
      'hex_integer_literal',
    ],
  },
  names,
  mutation,
  alternatives: {
    plainError: 'RuntimeException',
    reversed: (code) =>
      `java.util.stream.Stream.of(new java.util.ArrayList<>(${code})).peek(java.util.Collections::reverse).toList().get(0)`,
  },
  constructs,
  declarations,
  statements,
};

function tests(root: Node): DeclaredTest[] {
  return root
    .descendantsOfType('method_declaration')
    .filter((method) => modifierNames(method).some((name) => TEST_ANNOTATIONS.includes(name)))
    .map((method) => {
      const types = typesAround(method);
      // Whether an inherited test runs is up to the subclasses.
      const unconditional = types.every(
        (type) => type.type === 'class_declaration' && !modifierNames(type).includes('abstract'),
      );
      return { name: nodeName(method), scope: types.map(nodeName), ...lineRange(method), unconditional };
    });
}

function isMain(node: Node): boolean {
  return node.type === 'method_declaration' && nodeName(node) === 'main' && modifierNames(node).includes('static');
}
