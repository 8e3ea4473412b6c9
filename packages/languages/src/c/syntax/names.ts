import type { Node } from 'web-tree-sitter';
import { closest, field, fieldsOfAll, functionFinder, namesIn } from '../../core/syntax/nodes.ts';
import type { NameSyntax } from '../../core/syntax/syntax.ts';

const DECLARATIONS = [
  'function_definition',
  'declaration',
  'parameter_declaration',
  'field_declaration',
  'type_definition',
];

export const functions = functionFinder(['function_definition'], [], functionName);

export function functionName(definition: Node): string {
  return declaredName(field(definition, 'declarator'))?.text ?? '';
}

/** The name inside the stars, brackets and parameter lists of a declarator. */
export function declaredName(declarator: Node | undefined): Node | undefined {
  if (!declarator || declarator.type.endsWith('identifier')) return declarator;
  const isWrapped = declarator.type === 'parenthesized_declarator';
  return declaredName(isWrapped ? declarator.namedChildren[0] : field(declarator, 'declarator'));
}

export const names: NameSyntax = {
  bindings: (root) => [
    ...root.descendantsOfType(DECLARATIONS).flatMap(declaredBy),
    ...fieldsOfAll(root, ['enumerator', 'preproc_def', 'struct_specifier'], 'name'),
  ],
  locals: (root) =>
    root
      .descendantsOfType('declaration')
      .filter((node) => closest(node, ['compound_statement']) && storageClass(node) !== 'extern')
      .flatMap(declaredBy),
  privates(root) {
    const hidden = root.namedChildren
      .filter((node) => storageClass(node) === 'static')
      .flatMap(declaredBy)
      .map(({ text }) => text);
    const uses = namesIn(root).filter(({ type, text }) => type === 'identifier' && hidden.includes(text));
    return [...Map.groupBy(uses, ({ text }) => text).values()];
  },
  isMember: ({ type }) => type !== 'identifier',
  // The grammar does not look into a macro, which may name any variable.
  reflects: (root) => root.descendantsOfType('preproc_function_def').length > 0,
};

function declaredBy(declaration: Node): Node[] {
  return declaration.childrenForFieldName('declarator').flatMap((declarator) => declaredName(declarator) ?? []);
}

export function storageClass(declaration: Node): string | undefined {
  return declaration.namedChildren.find(({ type }) => type === 'storage_class_specifier')?.text;
}
