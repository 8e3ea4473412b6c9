import type { Node } from 'web-tree-sitter';
import { ancestorsOf, type FunctionDefinition, field, nameOf } from '../../core/syntax/nodes.ts';

export const FUNCTIONS = [
  'function_declaration',
  'generator_function_declaration',
  'function_expression',
  'generator_function',
  'arrow_function',
  'method_definition',
];
export const CLASSES = ['class_declaration', 'abstract_class_declaration', 'class'];

export function functions(root: Node): FunctionDefinition[] {
  return root.descendantsOfType(FUNCTIONS).flatMap((node) => {
    const [name, body] = [givenName(node), field(node, 'body')];
    if (!name || !body) return [];
    const around = ancestorsOf(node, [...FUNCTIONS, ...CLASSES]);
    return { name, scope: around.map(givenName).reverse(), node, body };
  });
}

/** That of what a function or class is assigned to, or else its own. A callback has none. */
function givenName(node: Node): string {
  const { parent } = node;
  switch (parent?.type) {
    case 'variable_declarator':
    case 'public_field_definition':
      return nameOf(parent);
    case 'field_definition':
      return field(parent, 'property')?.text ?? '';
    case 'pair':
      return field(parent, 'key')?.text ?? '';
    case 'assignment_expression': {
      const left = field(parent, 'left');
      return left?.text === 'module.exports'
        ? nameOf(node) || 'default'
        : ((field(left, 'property') ?? left)?.text ?? '');
    }
    case 'export_statement':
      return nameOf(node) || 'default';
    default:
      return nameOf(node);
  }
}

export function isSpecial({ name }: FunctionDefinition): boolean {
  return ['constructor', 'toString', 'toJSON', 'valueOf'].includes(name) || name.startsWith('[');
}

export function isMain(node: Node): boolean {
  if (node.type === 'function_declaration') return nameOf(node) === 'main';
  const condition = node.type === 'if_statement' ? (field(node, 'condition')?.text ?? '') : '';
  return ['require.main', 'import.meta', 'typeof module'].some((mark) => condition.includes(mark));
}

/** `f` of `f()` and of `x.f()`. */
export function calleeName(call: Node): string {
  const callee = field(call, 'function');
  return (field(callee, 'property') ?? callee)?.text ?? '';
}
