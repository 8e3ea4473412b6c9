import type { Node } from 'web-tree-sitter';
import { ancestors, field, fieldsOfAll, functionFinder, isField, namesIn, nodeName } from '../../core/syntax/nodes.ts';
import type { NameSyntax } from '../../core/syntax/syntax.ts';

export const TYPES = ['class_declaration', 'interface_declaration', 'enum_declaration', 'record_declaration'];
const METHODS = ['method_declaration', 'constructor_declaration', 'compact_constructor_declaration'];
const VARIABLES = ['variable_declarator', 'formal_parameter', 'catch_formal_parameter', 'enhanced_for_statement'];
/** These make methods, or text, from the names of fields. */
const REFLECTION = ['lombok', 'reflect', 'jackson', 'gson', 'getDeclaredField', 'getDeclaredMethod'];

export const functions = functionFinder(METHODS, [...TYPES, ...METHODS]);

export function typesAround(node: Node): Node[] {
  return ancestors(node, TYPES).reverse();
}

/** Keywords, and annotations by their simple names. */
export function modifierNames(declaration: Node): string[] {
  const modifiers = declaration.children.find(({ type }) => type === 'modifiers')?.children ?? [];
  return modifiers.map((modifier) => (nodeName(modifier) || modifier.text).split('.').at(-1) ?? '');
}

export const names: NameSyntax = {
  bindings: (root) => [
    ...fieldsOfAll(root, [...TYPES, ...METHODS, ...VARIABLES, 'enum_constant', 'resource'], 'name'),
    ...fieldsOfAll(root, 'lambda_expression', 'parameters').flatMap((list) =>
      list.type === 'formal_parameters' ? [] : namesIn(list),
    ),
  ],
  locals: (root) =>
    fieldsOfAll(root, ['variable_declarator', 'enhanced_for_statement'], 'name').filter(
      ({ parent }) =>
        parent?.type === 'enhanced_for_statement' || parent?.parent?.type === 'local_variable_declaration',
    ),
  privates(root) {
    const key = (name: Node): string => `${name.text}${isMethodName(name) ? '()' : ''}`;
    const members = fieldsOfAll(
      root,
      ['method_declaration', 'variable_declarator', 'enum_constant', 'formal_parameter'],
      'name',
    );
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
