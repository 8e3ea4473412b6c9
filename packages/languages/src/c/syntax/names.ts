import type { Node } from 'web-tree-sitter';
import { closest, field, namesIn } from '../../core/syntax/nodes.ts';
import type { NameSyntax, TokenSyntax } from '../../core/syntax/syntax.ts';
import { declaredName } from './functions.ts';

const DECLARATIONS = [
  'function_definition',
  'declaration',
  'parameter_declaration',
  'field_declaration',
  'type_definition',
];

export const tokens: TokenSyntax = {
  commentMark: '//',
  literals: ['string_literal', 'char_literal', 'number_literal', 'system_lib_string'],
};

export const names: NameSyntax = {
  bindings: (root) => [
    ...root.descendantsOfType(DECLARATIONS).flatMap(declaredBy),
    ...root
      .descendantsOfType(['enumerator', 'preproc_def', 'struct_specifier'])
      .flatMap((node) => field(node, 'name') ?? []),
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

function storageClass(declaration: Node): string | undefined {
  return declaration.namedChildren.find(({ type }) => type === 'storage_class_specifier')?.text;
}
