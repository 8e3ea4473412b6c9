import type { Node } from 'web-tree-sitter';
import { calleeName, field, lineRange } from '../../core/syntax/nodes.ts';
import type { DeclaredTest, LanguageSyntax } from '../../core/syntax/syntax.ts';
import { constructs } from './constructs.ts';
import { declarations } from './declarations.ts';
import { mutation } from './mutation.ts';
import { functionName, functions, names } from './names.ts';
import { statements } from './statements.ts';

const GRAMMAR = 'tree-sitter-c/tree-sitter-c.wasm';

export const syntax: LanguageSyntax = {
  grammars: { '.c': GRAMMAR, '.h': GRAMMAR },
  entryPoint: (root) => functions(root).find(({ name }) => name === 'main')?.name,
  tests,
  functions,
  // Whether memory is given back is more than an assertion can see.
  isSpecial({ body }) {
    const callees = body.descendantsOfType('call_expression').map(calleeName);
    return callees.includes('free') && field(body.parent, 'type')?.text === 'void';
  },
  isMain: (node) => node.type === 'function_definition' && functionName(node) === 'main',
  tokens: { commentMark: '//', literals: ['string_literal', 'char_literal', 'number_literal', 'system_lib_string'] },
  names,
  mutation,
  constructs,
  declarations,
  statements,
};

/** The functions `test...` that take nothing, and that no other function calls as its helper. */
function tests(root: Node): DeclaredTest[] {
  const called = root.descendantsOfType('call_expression').map(calleeName);
  return functions(root)
    .filter(({ name, node }) => {
      const parameters = field(field(node, 'declarator'), 'parameters')?.namedChildren ?? [];
      const isPlain = field(node, 'type')?.text === 'void' && parameters.every(({ text }) => text === 'void');
      return name.startsWith('test') && isPlain && !called.includes(name);
    })
    .map(({ name, scope, node }) => ({
      name,
      scope,
      ...lineRange(node),
      unconditional: node.parent?.type === 'translation_unit',
    }));
}
