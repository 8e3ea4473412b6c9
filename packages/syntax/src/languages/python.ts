import type { Node } from 'web-tree-sitter';
import { ancestorsOf, type DeclaredTest, type LanguageSyntax, linesOf, nameOf } from '../language.ts';

const PLAIN_PARENTS = ['module', 'block', 'class_definition', 'decorated_definition'];

export const python: LanguageSyntax = {
  grammars: { '.py': 'tree-sitter-python/tree-sitter-python.wasm' },
  tests,
  entryPoint,
};

function tests(root: Node): DeclaredTest[] {
  const definitions = root
    .descendantsOfType('function_definition')
    .filter((node) => nameOf(node).startsWith('test') && !decoratorsOf(node).some((name) => name.includes('fixture')));
  const plain = definitions.filter((node) => ancestorsOf(node).every(({ type }) => PLAIN_PARENTS.includes(type)));
  const lastByName = new Map(plain.map((node) => [qualifiedName(node), node]));
  // A subclass may override what it inherits.
  const bases = root
    .descendantsOfType('class_definition')
    .flatMap((node) => node.childForFieldName('superclasses')?.namedChildren.map(({ text }) => text) ?? []);
  return definitions.map((node) => ({
    name: nameOf(node),
    scope: scopeOf(node),
    ...linesOf(node.parent?.type === 'decorated_definition' ? node.parent : node),
    // A method such as `test_connection` on a stub is no test; one that asserts was meant as one.
    unconditional: plain.includes(node) && asserts(node) && !bases.includes(scopeOf(node).at(-1) ?? ''),
    replaced: plain.includes(node) && lastByName.get(qualifiedName(node)) !== node,
    expectedToFail: decoratorsOf(node).some((name) => name.includes('xfail') || name.includes('expectedFailure')),
  }));
}

function scopeOf(definition: Node): string[] {
  return ancestorsOf(definition)
    .filter(({ type }) => type === 'class_definition')
    .map(nameOf)
    .reverse();
}

function qualifiedName(definition: Node): string {
  return [...scopeOf(definition), nameOf(definition)].join('.');
}

function entryPoint(root: Node): string | undefined {
  const conditions = root.namedChildren.map((node) => node.childForFieldName('condition')?.text ?? '');
  return conditions.some((condition) => condition.includes('__main__')) ? '__main__' : undefined;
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
