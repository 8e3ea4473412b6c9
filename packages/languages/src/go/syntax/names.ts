import type { Node } from 'web-tree-sitter';
import { closest, field, fieldsOfAll, functionFinder } from '../../core/syntax/nodes.ts';
import type { FunctionDefinition, NameSyntax } from '../../core/syntax/syntax.ts';

const NAMED = [
  ...['function_declaration', 'method_declaration', 'type_spec', 'const_spec', 'var_spec', 'field_declaration'],
  ...['parameter_declaration', 'variadic_parameter_declaration'],
];

const definitions = functionFinder(['function_declaration', 'method_declaration'], []);

/** The scope of a method is the type of its receiver. */
export function functions(root: Node): FunctionDefinition[] {
  return definitions(root).map((definition) => {
    const owner = field(definition.node, 'receiver')?.descendantsOfType('type_identifier')[0];
    return { ...definition, scope: owner ? [owner.text] : [] };
  });
}

export const names: NameSyntax = {
  bindings: (root) => [
    ...root.descendantsOfType(NAMED).flatMap((node) => node.childrenForFieldName('name')),
    ...shortVariables(root),
  ],
  locals(root) {
    // The same word may be a struct's field in a literal, or a function or package that the variable hides.
    const keys = root.descendantsOfType('keyed_element').map(({ firstNamedChild }) => firstNamedChild?.text);
    const callees = fieldsOfAll(root, 'call_expression', 'function').map(({ text }) => text);
    const packages = fieldsOfAll(root, 'import_spec', 'path').map(({ text }) => /(\w+)(\/v\d+)?"$/.exec(text)?.[1]);
    const ambiguous = new Set(['_', ...keys, ...callees, ...packages]);
    const long = root.descendantsOfType('var_spec').filter((node) => closest(node, ['block']));
    return [...long.flatMap((node) => node.childrenForFieldName('name')), ...shortVariables(root)].filter(
      ({ text }) => !ambiguous.has(text),
    );
  },
  // Nothing is private to a file.
  privates: () => [],
  isMember: ({ type }) => type !== 'identifier',
  reflects: () => false,
};

function shortVariables(root: Node): Node[] {
  return root
    .descendantsOfType(['short_var_declaration', 'range_clause'])
    .filter(({ children }) => children.some(({ type }) => type === ':='))
    .flatMap((node) => field(node, 'left')?.namedChildren ?? []);
}
