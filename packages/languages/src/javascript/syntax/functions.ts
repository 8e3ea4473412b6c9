import type { Node } from 'web-tree-sitter';
import { ancestors, type FunctionDefinition, field, nodeName } from '../../core/syntax/nodes.ts';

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
    const around = ancestors(node, [...FUNCTIONS, ...CLASSES]);
    return { name, scope: around.map(givenName).reverse(), node, body };
  });
}

/** That of what a function or class is assigned to, or else its own. A callback has none. */
function givenName(node: Node): string {
  const { parent } = node;
  switch (parent?.type) {
    case 'variable_declarator':
    case 'public_field_definition':
      return nodeName(parent);
    case 'field_definition':
      return field(parent, 'property')?.text ?? '';
    case 'pair':
      return field(parent, 'key')?.text ?? '';
    case 'assignment_expression': {
      const left = field(parent, 'left');
      return left?.text === 'module.exports'
        ? nodeName(node) || 'default'
        : ((field(left, 'property') ?? left)?.text ?? '');
    }
    case 'export_statement':
      return nodeName(node) || 'default';
    default:
      return nodeName(node);
  }
}

export function isSpecial({ name }: FunctionDefinition): boolean {
  return ['constructor', 'toString', 'toJSON', 'valueOf'].includes(name) || name.startsWith('[');
}

export function isMain(node: Node): boolean {
  if (node.type === 'function_declaration') return nodeName(node) === 'main';
  const condition = node.type === 'if_statement' ? (field(node, 'condition')?.text ?? '') : '';
  return ['require.main', 'import.meta', 'typeof module'].some((mark) => condition.includes(mark));
}
