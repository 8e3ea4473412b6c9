import type { Node } from 'web-tree-sitter';
import { closest, field, isField, namesIn, walk } from '../../core/syntax/nodes.ts';
import type { NameSyntax, TokenSyntax } from '../../core/syntax/syntax.ts';

const PATTERNS = ['pattern_list', 'tuple_pattern', 'list_pattern', 'list_splat_pattern', 'dictionary_splat_pattern'];
const DEFINITIONS = ['function_definition', 'class_definition'];
const REFLECTION = ['locals', 'globals', 'vars', 'eval', 'exec', '__dict__', '__slots__'];

export const tokens: TokenSyntax = {
  commentMark: '#',
  literals: ['string', 'string_start', 'string_content', 'string_end', 'integer', 'float'],
  isDocumentation: (node) =>
    node.type === 'expression_statement' && node.namedChildCount === 1 && node.firstNamedChild?.type === 'string',
};

export const names: NameSyntax = {
  bindings,
  locals: (root) =>
    targets(root, ['assignment', 'for_statement']).filter(
      (name) => closest(name, DEFINITIONS)?.type === 'function_definition',
    ),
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
  const attributes = root
    .descendantsOfType('assignment')
    .flatMap((assignment) => field(field(assignment, 'left'), 'attribute') ?? []);
  return [
    ...root.descendantsOfType([...DEFINITIONS, 'named_expression']).flatMap((node) => field(node, 'name') ?? []),
    ...targets(root, ['assignment', 'for_statement', 'for_in_clause']),
    ...root.descendantsOfType('as_pattern_target').flatMap(namesIn),
    ...parameters,
    ...attributes,
  ];
}

function targets(root: Node, types: string[]): Node[] {
  return root.descendantsOfType(types).flatMap((node) => boundBy(field(node, 'left')));
}

function boundBy(pattern: Node | undefined): Node[] {
  if (!pattern) return [];
  return [...walk(pattern, ({ type }) => PATTERNS.includes(type))].filter(({ type }) => type === 'identifier');
}
