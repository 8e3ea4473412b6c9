import type { Node } from 'web-tree-sitter';
import { ancestors, field, fieldsOfAll, isComment, namesIn, nodeName } from '../../core/syntax/nodes.ts';
import type { FunctionDefinition, NameSyntax } from '../../core/syntax/syntax.ts';

const ITEMS = [
  'function_item',
  'struct_item',
  'enum_item',
  'enum_variant',
  'trait_item',
  'type_item',
  'const_item',
  'static_item',
  'field_declaration',
];

/** Without the program's own unit tests. */
export function functions(root: Node): FunctionDefinition[] {
  return root.descendantsOfType('function_item').flatMap((node) => {
    const body = field(node, 'body');
    if (!body || [node, ...ancestors(node, ['mod_item'])].some(isForTests)) return [];
    const scope = ancestors(node, ['impl_item', 'trait_item', 'function_item']).map(ownerName).reverse();
    return { name: nodeName(node), scope, node, body };
  });
}

/** It has `#[test]`, `#[tokio::test]` or `#[cfg(test)]`. */
export function isForTests(item: Node): boolean {
  for (
    let before = item.previousNamedSibling;
    before && (before.type === 'attribute_item' || isComment(before));
    before = before.previousNamedSibling
  )
    if (/^#\[((\w+::)?(rs)?test\b|cfg\(test\))/.test(before.text)) return true;
  return false;
}

function ownerName(owner: Node): string {
  return owner.type === 'impl_item' ? (field(owner, 'type')?.text.replace(/<.*/s, '') ?? '') : nodeName(owner);
}

export const names: NameSyntax = {
  bindings: (root) => [
    ...fieldsOfAll(root, ITEMS, 'name'),
    ...[
      ...fieldsOfAll(root, ['let_declaration', 'parameter', 'for_expression'], 'pattern'),
      ...root.descendantsOfType('closure_parameters'),
    ]
      .flatMap(namesIn)
      .filter(({ text }) => /^[a-z_]/.test(text)),
  ],
  locals(root) {
    // The grammar does not say what a word means in a macro, a format string or a path. `Point { x }` names a field too.
    const unclear = root.descendantsOfType([
      'token_tree',
      'shorthand_field_initializer',
      'shorthand_field_identifier',
      'scoped_identifier',
    ]);
    const callees = fieldsOfAll(root, 'call_expression', 'function').filter(({ type }) => type === 'identifier');
    const ambiguous = new Set([...unclear, ...callees].flatMap(({ text }) => text.match(/\w+/g) ?? []));
    return fieldsOfAll(root, ['let_declaration', 'for_expression'], 'pattern').filter(
      ({ type, text }) => type === 'identifier' && /^[a-z]/.test(text) && !ambiguous.has(text),
    );
  },
  // The compiler already hides from tests what is not `pub`.
  privates: () => [],
  isMember: ({ type }) => type !== 'identifier',
  reflects: () => false,
};
