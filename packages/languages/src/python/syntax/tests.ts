import type { Node } from 'web-tree-sitter';
import { ancestors, calleeName, lineRange, nodeName, scopeNames } from '../../core/syntax/nodes.ts';
import type { DeclaredTest } from '../../core/syntax/syntax.ts';
import { decoratorNames } from './functions.ts';

const PLAIN_PARENTS = ['module', 'block', 'class_definition', 'decorated_definition'];

export function tests(root: Node): DeclaredTest[] {
  const definitions = root
    .descendantsOfType('function_definition')
    .filter(
      (node) => nodeName(node).startsWith('test') && !decoratorNames(node).some((name) => name.includes('fixture')),
    );
  const plain = definitions.filter((node) => ancestors(node).every(({ type }) => PLAIN_PARENTS.includes(type)));
  const lastByName = new Map(plain.map((node) => [qualifiedName(node), node]));
  // A subclass may override what it inherits.
  const bases = root
    .descendantsOfType('class_definition')
    .flatMap((node) => node.childForFieldName('superclasses')?.namedChildren.map(({ text }) => text) ?? []);
  return definitions.map((node) => ({
    name: nodeName(node),
    scope: classesAround(node),
    ...lineRange(node.parent?.type === 'decorated_definition' ? node.parent : node),
    // A method such as `test_connection` on a stub is no test; one that asserts was meant as one.
    unconditional: plain.includes(node) && asserts(node) && !bases.includes(classesAround(node).at(-1) ?? ''),
    replaced: plain.includes(node) && lastByName.get(qualifiedName(node)) !== node,
    expectedToFail: decoratorNames(node).some((name) => name.includes('xfail') || name.includes('expectedFailure')),
  }));
}

function classesAround(definition: Node): string[] {
  return scopeNames(definition, ['class_definition']);
}

function qualifiedName(definition: Node): string {
  return [...classesAround(definition), nodeName(definition)].join('.');
}

export function entryPoint(root: Node): string | undefined {
  const conditions = root.namedChildren.map((node) => node.childForFieldName('condition')?.text ?? '');
  return conditions.some((condition) => condition.includes('__main__')) ? '__main__' : undefined;
}

function asserts(definition: Node): boolean {
  return definition
    .descendantsOfType(['assert_statement', 'call'])
    .some((node) => node.type === 'assert_statement' || /^(assert|raises$)/.test(calleeName(node)));
}
