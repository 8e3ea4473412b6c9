import type { Node } from 'web-tree-sitter';
import { closest, field, namesIn, walk } from '../../core/syntax/nodes.ts';
import type { NameSyntax, TokenSyntax } from '../../core/syntax/syntax.ts';
import { CLASSES, FUNCTIONS, functions } from './functions.ts';

const SHORTHANDS = ['shorthand_property_identifier', 'shorthand_property_identifier_pattern'];
const MEMBERS = ['property_identifier', 'private_property_identifier', 'type_identifier'];
const FIELDS = ['field_definition', 'public_field_definition'];

export const tokens: TokenSyntax = {
  commentMark: '//',
  literals: ['string', 'template_string', 'string_fragment', 'number', 'regex'],
};

export const names: NameSyntax = {
  bindings: (root) => [
    ...members(root),
    ...root
      .descendantsOfType([
        ...FUNCTIONS,
        ...CLASSES,
        'interface_declaration',
        'type_alias_declaration',
        'enum_declaration',
      ])
      .flatMap((node) => [field(node, 'name'), field(node, 'parameter'), field(node, 'parameters')].flatMap(boundBy)),
    ...variables(root),
  ],
  locals: (root) => variables(root).filter((name) => closest(name, FUNCTIONS)),
  privates(root) {
    const hidden = new Set(
      members(root)
        .filter(isHidden)
        .map(({ text }) => text),
    );
    const helpers = new Set(
      functions(root).flatMap(({ name, scope, node }) =>
        scope.length === 0 && node.type !== 'method_definition' ? name : [],
      ),
    );
    const uses = namesIn(root).filter((name) => (isMember(name) ? hidden : helpers).has(name.text));
    return [...Map.groupBy(uses, (name) => `${isMember(name)} ${name.text}`).values()].filter(
      (group) => /^[#_]/.test(group[0]?.text ?? '') || !group.some(isExported),
    );
  },
  isMember,
  reflects: (root) => namesIn(root).some(({ text }) => text === 'eval'),
  // An exported name with an underscore is private by custom, so it changes where it is exported too.
  respell: (name, to) =>
    SHORTHANDS.includes(name.type) && !name.text.startsWith('_') ? `${name.text}: ${to}` : undefined,
};

function isMember({ type }: Node): boolean {
  return MEMBERS.includes(type);
}

function variables(root: Node): Node[] {
  return root
    .descendantsOfType(['variable_declarator', 'for_in_statement'])
    .flatMap((node) => boundBy(field(node, 'name') ?? (field(node, 'kind') && field(node, 'left'))));
}

/** Methods and fields, where a class declares them or assigns them. */
function members(root: Node): Node[] {
  const assigned = root
    .descendantsOfType('assignment_expression')
    .map((assignment) => field(assignment, 'left'))
    .filter((target) => field(target, 'object')?.type === 'this');
  return [...root.descendantsOfType(['method_definition', ...FIELDS]), ...assigned].flatMap(
    (node) => field(node, 'name') ?? field(node, 'property') ?? [],
  );
}

function isHidden({ text, parent }: Node): boolean {
  return (
    /^(#|_[^_])/.test(text) ||
    (parent?.children.some((child) => child.type === 'accessibility_modifier' && child.text === 'private') ?? false)
  );
}

/** It is named outside of all functions, otherwise than by its own plain declaration. */
function isExported(name: Node): boolean {
  const { parent } = name;
  const isDeclared = field(parent, 'name')?.id === name.id && parent?.type !== 'export_specifier';
  if (isMember(name)) return false;
  return isDeclared ? Boolean(closest(name, ['export_statement'])) : !closest(name, FUNCTIONS);
}

function boundBy(pattern: Node | undefined): Node[] {
  if (!pattern) return [];
  const isPart = (node: Node): boolean =>
    node.type !== 'type_annotation' &&
    ![field(node.parent, 'right'), node.parent?.type === 'pair_pattern' ? undefined : field(node.parent, 'value')].some(
      (other) => other?.id === node.id,
    );
  return [...walk(pattern, isPart)].filter(
    (node) => ['identifier', 'type_identifier', ...SHORTHANDS].includes(node.type) && isPart(node),
  );
}
