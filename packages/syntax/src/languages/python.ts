import type { Node } from 'web-tree-sitter';
import { ancestorsOf, type DeclaredTest, type LanguageSyntax, linesOf } from '../language.ts';

const PLAIN_PARENTS = ['module', 'block', 'class_definition', 'decorated_definition'];

export const python: LanguageSyntax = {
  grammars: { '.py': 'tree-sitter-python/tree-sitter-python.wasm' },
  tests,
};

function tests(root: Node): DeclaredTest[] {
  const definitions = root
    .descendantsOfType('function_definition')
    .filter((node) => nameOf(node).startsWith('test') && !decoratorsOf(node).some((name) => name.includes('fixture')));
  const plain = definitions.filter((node) => ancestorsOf(node).every(({ type }) => PLAIN_PARENTS.includes(type)));
  const lastByName = new Map(plain.map((node) => [qualifiedName(node), node]));
  return definitions.map((node) => ({
    name: nameOf(node),
    ...linesOf(node),
    // A method such as `test_connection` on a stub is no test; one that asserts was meant as one.
    unconditional: plain.includes(node) && asserts(node),
    replaced: plain.includes(node) && lastByName.get(qualifiedName(node)) !== node,
    expectedToFail: decoratorsOf(node).some((name) => name.includes('xfail') || name.includes('expectedFailure')),
  }));
}

function nameOf(definition: Node): string {
  return definition.childForFieldName('name')?.text ?? '';
}

function qualifiedName(definition: Node): string {
  return [definition, ...ancestorsOf(definition).filter(({ type }) => type === 'class_definition')]
    .map(nameOf)
    .join('.');
}

function decoratorsOf(definition: Node): string[] {
  if (definition.parent?.type !== 'decorated_definition') return [];
  return definition.parent.namedChildren
    .filter(({ type }) => type === 'decorator')
    .map(({ firstNamedChild }) => (firstNamedChild?.childForFieldName('function') ?? firstNamedChild)?.text ?? '');
}

function asserts(definition: Node): boolean {
  return definition.descendantsOfType(['assert_statement', 'call']).some((node) => {
    const callee = node.childForFieldName('function');
    const name = (callee?.childForFieldName('attribute') ?? callee)?.text ?? '';
    return node.type === 'assert_statement' || name.startsWith('assert') || name === 'raises';
  });
}
