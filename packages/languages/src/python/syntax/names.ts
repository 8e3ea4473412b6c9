import type { Node } from 'web-tree-sitter';
import { closest, field, fieldsOfAll, functionFinder, isField, namesIn, walk } from '../../core/syntax/nodes.ts';
import type { NameSyntax } from '../../core/syntax/syntax.ts';

export const DEFINITIONS = ['class_definition', 'function_definition'];
const PATTERNS = ['pattern_list', 'tuple_pattern', 'list_pattern', 'list_splat_pattern', 'dictionary_splat_pattern'];
const REFLECTION = ['locals', 'globals', 'vars', 'eval', 'exec', '__dict__', '__slots__'];

export const functions = functionFinder(['function_definition'], DEFINITIONS);

export function decoratorNames(definition: Node): string[] {
  if (definition.parent?.type !== 'decorated_definition') return [];
  return definition.parent.namedChildren
    .filter(({ type }) => type === 'decorator')
    .map(({ firstNamedChild }) => (field(firstNamedChild, 'function') ?? firstNamedChild)?.text ?? '');
}

export function isDocstring(node: Node): boolean {
  return node.type === 'expression_statement' && node.namedChildCount === 1 && node.firstNamedChild?.type === 'string';
}

export const names: NameSyntax = {
  bindings,
  locals: (root) =>
    fieldsOfAll(root, ['assignment', 'for_statement'], 'left')
      .flatMap(boundBy)
      .filter((name) => closest(name, DEFINITIONS)?.type === 'function_definition'),
  privates(root) {
    const hidden = new Set(bindings(root).map(({ text }) => text));
    const uses = namesIn(root).filter(({ text }) => hidden.has(text) && /^_+[^_]/.test(text) && !text.endsWith('_'));
    return [...Map.groupBy(uses, ({ text }) => text).values()];
  },
  isMember: (name) =>
    isField(name, 'attribute', 'attribute') ||
    isField(name, 'keyword_argument', 'name') ||
    (name.parent?.type === 'keyword_pattern' && !name.previousSibling),
  reflects: (root) =>
    namesIn(root).some(({ text }) => REFLECTION.includes(text)) ||
    // f"{x=}" prints the name.
    root.descendantsOfType('interpolation').some(({ children }) => children.some(({ type }) => type === '=')),
};

function bindings(root: Node): Node[] {
  const parameters = root
    .descendantsOfType(['parameters', 'lambda_parameters'])
    .flatMap(({ namedChildren }) => namedChildren)
    .flatMap((each) => boundBy(each.type.endsWith('parameter') ? each.namedChildren[0] : each));
  const attributes = fieldsOfAll(root, 'assignment', 'left').flatMap((left) => field(left, 'attribute') ?? []);
  return [
    ...fieldsOfAll(root, [...DEFINITIONS, 'named_expression'], 'name'),
    ...fieldsOfAll(root, ['assignment', 'for_statement', 'for_in_clause'], 'left').flatMap(boundBy),
    ...root.descendantsOfType('as_pattern_target').flatMap(namesIn),
    ...parameters,
    ...attributes,
  ];
}

function boundBy(pattern: Node | undefined): Node[] {
  if (!pattern) return [];
  return [...walk(pattern, ({ type }) => PATTERNS.includes(type))].filter(({ type }) => type === 'identifier');
}
