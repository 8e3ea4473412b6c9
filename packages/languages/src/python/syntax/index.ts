import type { Node } from 'web-tree-sitter';
import { ancestors, calleeName, field, fieldsOfAll, lineRange, nodeName } from '../../core/syntax/nodes.ts';
import type { DeclaredTest, LanguageSyntax } from '../../core/syntax/syntax.ts';
import { constructs } from './constructs.ts';
import { declarations } from './declarations.ts';
import { mutation } from './mutation.ts';
import { decoratorNames, functions, isDocstring, names } from './names.ts';
import { statements } from './statements.ts';

const PLAIN_PARENTS = ['module', 'block', 'class_definition', 'decorated_definition'];

export const syntax: LanguageSyntax = {
  grammars: { '.py': 'tree-sitter-python/tree-sitter-python.wasm' },
  entryPoint(root) {
    const conditions = root.namedChildren.map((node) => field(node, 'condition')?.text ?? '');
    return conditions.some((condition) => condition.includes('__main__')) ? '__main__' : undefined;
  },
  tests,
  launchers: ['subprocess', 'runpy'],
  testRunners: ['unittest', 'pytest'],
  functions,
  isSpecial: ({ name }) => name.startsWith('__') && name.endsWith('__'),
  isMain(node) {
    if (node.type === 'function_definition') return nodeName(node) === 'main';
    return node.type === 'if_statement' && (field(node, 'condition')?.text.includes('__main__') ?? false);
  },
  tokens: {
    commentMark: '#',
    literals: ['string', 'string_start', 'string_content', 'string_end', 'integer', 'float'],
    isDocumentation: isDocstring,
  },
  names,
  mutation,
  alternatives: {
    plainError: 'Exception',
    reversed: (code) => `(lambda items: items[::-1] if type(items) == type([]) else items)((${code}))`,
  },
  constructs,
  declarations,
  statements,
};

function tests(root: Node): DeclaredTest[] {
  const isFixture = (node: Node): boolean => decoratorNames(node).some((name) => name.includes('fixture'));
  const definitions = functions(root).filter(({ name, node }) => name.startsWith('test') && !isFixture(node));
  const plain = definitions.filter(({ node }) => ancestors(node).every(({ type }) => PLAIN_PARENTS.includes(type)));
  const lastByName = new Map(plain.map(({ name, scope, node }) => [`${scope}.${name}`, node]));
  // A subclass may override what it inherits.
  const lists = fieldsOfAll(root, 'class_definition', 'superclasses');
  const bases = lists.flatMap(({ namedChildren }) => namedChildren.map(({ text }) => text));
  return definitions.map((definition) => {
    const { name, scope, node } = definition;
    // A method such as `test_connection` on a stub is not a test; one that asserts was meant as one.
    const unconditional = plain.includes(definition) && asserts(node) && !bases.includes(scope.at(-1) ?? '');
    const replaced = plain.includes(definition) && lastByName.get(`${scope}.${name}`) !== node;
    const whole = node.parent?.type === 'decorated_definition' ? node.parent : node;
    return { name, scope, ...lineRange(whole), unconditional, replaced };
  });
}

function asserts(definition: Node): boolean {
  return definition
    .descendantsOfType(['assert_statement', 'call'])
    .some((node) => node.type === 'assert_statement' || /^(assert|raises$)/.test(calleeName(node)));
}
