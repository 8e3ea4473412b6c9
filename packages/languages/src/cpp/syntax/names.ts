import type { Node } from 'web-tree-sitter';
import { names as namesInC, storageClass } from '../../c/syntax/names.ts';
import { ancestors, closest, field, fieldsOfAll, nodeName } from '../../core/syntax/nodes.ts';
import type { FunctionDefinition, NameSyntax } from '../../core/syntax/syntax.ts';

export const CLASSES = ['class_specifier', 'struct_specifier', 'union_specifier'];
const DECLARATIONS = [
  ...['function_definition', 'declaration', 'field_declaration', 'type_definition', 'for_range_loop'],
  ...['parameter_declaration', 'optional_parameter_declaration'],
];
const NAMES = /identifier$|^(operator_name|operator_cast|destructor_name|template_function|primitive_type)$/;

export function functions(root: Node): FunctionDefinition[] {
  return root.descendantsOfType('function_definition').flatMap((node) => {
    const [body, declared] = [field(node, 'body'), declaredName(field(node, 'declarator'))];
    if (!body || !declared || !parameterList(node)) return [];
    const { name, qualifier } = splitName(declared);
    const classes = ancestors(node, CLASSES).map(nodeName).reverse();
    return { name, scope: qualifier ? [...classes, qualifier] : classes, node, body };
  });
}

/** From the outside in: the stars, ampersands, brackets and parameter lists around a name, and then the name. */
export function declarators(outermost: Node | undefined): Node[] {
  const all: Node[] = [];
  for (let node = outermost; node; ) {
    all.push(node);
    if (NAMES.test(node.type)) break;
    node = /(parenthesized|reference)_declarator$/.test(node.type) ? node.namedChildren[0] : field(node, 'declarator');
  }
  return all;
}

export function declaredName(declarator: Node | undefined): Node | undefined {
  return declarators(declarator).find(({ type }) => NAMES.test(type));
}

export function parameterList(definition: Node): Node | undefined {
  const list = declarators(field(definition, 'declarator')).findLast(({ type }) => type === 'function_declarator');
  return field(list, 'parameters');
}

/** `a::Stack<T>::push` is `push`, of `Stack`. */
export function splitName(declared: Node): { name: string; qualifier?: string } {
  let [node, qualifier]: [Node, string | undefined] = [declared, undefined];
  while (node.type === 'qualified_identifier' && field(node, 'name'))
    [node, qualifier] = [field(node, 'name') as Node, field(node, 'scope')?.text.replace(/<.*/s, '')];
  return { name: node.type.startsWith('template_') ? nodeName(node) : node.text, qualifier };
}

/** Without `std::`, `const` and references, which a statement often leaves out. Undefined where it is deduced. */
export function typeOf(declaration: Node, declarator = field(declaration, 'declarator')): string | undefined {
  const type = field(declaration, 'type');
  if (!type || type.type === 'placeholder_type_specifier' || field(type, 'body')) return undefined;
  const stars = declarators(declarator).filter((node) => /(pointer|array)_declarator$/.test(node.type)).length;
  return type.text.replace(/\w+::|\bconst\s+/g, '') + '*'.repeat(stars);
}

export const names: NameSyntax = {
  bindings: (root) => [
    ...root.descendantsOfType(DECLARATIONS).flatMap(declaredBy),
    ...fieldsOfAll(
      root,
      ['enumerator', 'preproc_def', 'alias_declaration', 'namespace_definition', ...CLASSES],
      'name',
    ),
  ],
  locals(root) {
    // A bare name may also mean a member, in the same function.
    const members = new Set(root.descendantsOfType('field_identifier').map(({ text }) => text));
    return root
      .descendantsOfType(['declaration', 'for_range_loop'])
      .filter((node) => closest(node, ['compound_statement']) && storageClass(node) !== 'extern')
      .flatMap(declaredBy)
      .filter(({ text }) => !members.has(text));
  },
  // What is static in a header is there for the files that include it.
  privates: (root) => (/^\s*#\s*pragma once/m.test(root.text) ? [] : namesInC.privates(root)),
  isMember: ({ type, parent }) => type !== 'identifier' || parent?.type === 'qualified_identifier',
  reflects: namesInC.reflects,
};

function declaredBy(declaration: Node): Node[] {
  return declaration.childrenForFieldName('declarator').flatMap((declarator) => declaredName(declarator) ?? []);
}
