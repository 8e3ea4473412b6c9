import type { Node } from 'web-tree-sitter';
import { field, isField, namesIn } from '../../core/syntax/nodes.ts';
import type { NameSyntax, TokenSyntax } from '../../core/syntax/syntax.ts';
import { METHODS, modifierNames, TYPES } from './functions.ts';

const VARIABLES = ['variable_declarator', 'formal_parameter', 'catch_formal_parameter', 'enhanced_for_statement'];
/** These make methods, or text, from the names of fields. */
const REFLECTION = ['lombok', 'reflect', 'jackson', 'gson', 'getDeclaredField', 'getDeclaredMethod'];

export const tokens: TokenSyntax = {
  commentMark: '//',
  literals: [
    'string_literal',
    'character_literal',
    'decimal_integer_literal',
    'decimal_floating_point_literal',
    'hex_integer_literal',
  ],
};

export const names: NameSyntax = {
  bindings: (root) => [
    ...declared(root, [...TYPES, ...METHODS, ...VARIABLES, 'enum_constant', 'resource']),
    ...root.descendantsOfType('lambda_expression').flatMap((lambda) => {
      const parameters = field(lambda, 'parameters');
      return parameters && parameters.type !== 'formal_parameters' ? namesIn(parameters) : [];
    }),
  ],
  locals: (root) =>
    declared(root, ['variable_declarator', 'enhanced_for_statement']).filter(
      ({ parent }) =>
        parent?.type === 'enhanced_for_statement' || parent?.parent?.type === 'local_variable_declaration',
    ),
  privates(root) {
    const key = (name: Node): string => `${name.text}${isMethodName(name) ? '()' : ''}`;
    const members = declared(root, ['method_declaration', 'variable_declarator', 'enum_constant', 'formal_parameter']);
    const [hidden, open] = [new Set<string>(), new Set<string>()];
    for (const name of members) {
      const member = name.parent?.type === 'variable_declarator' ? name.parent.parent : name.parent;
      if (!member || member.type === 'local_variable_declaration') continue;
      // A record's components are its methods too.
      if (member.type === 'formal_parameter' && member.parent?.parent?.type !== 'record_declaration') continue;
      (modifierNames(member).includes('private') ? hidden : open).add(key(name));
    }
    const uses = namesIn(root).filter(
      (name) => name.type === 'identifier' && hidden.has(key(name)) && !open.has(key(name)),
    );
    // `text.reverse()` is not a call of the class's own `reverse`.
    return [...Map.groupBy(uses, key).values()].filter((group) => !group.some(isCalledOnOther));
  },
  isMember: (name) => isMethodName(name) || isField(name, 'field_access', 'field'),
  reflects: (root) => namesIn(root).some(({ text }) => REFLECTION.includes(text)),
};

function declared(root: Node, types: string[]): Node[] {
  return root.descendantsOfType(types).flatMap((node) => field(node, 'name') ?? []);
}

function isMethodName(name: Node): boolean {
  return (
    isField(name, 'method_invocation', 'name') ||
    isField(name, 'method_declaration', 'name') ||
    name.previousSibling?.type === '::'
  );
}

function isCalledOnOther(name: Node): boolean {
  return isField(name, 'method_invocation', 'name') && (field(name.parent, 'object')?.type ?? 'this') !== 'this';
}
