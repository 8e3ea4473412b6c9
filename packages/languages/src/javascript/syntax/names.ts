import type { Node } from 'web-tree-sitter';
import type { Visibility } from '../../core/syntax/declarations.ts';
import { closest, field, fieldsOfAll, functionFinder, namesIn, nodeName, walk } from '../../core/syntax/nodes.ts';
import type { NameSyntax } from '../../core/syntax/syntax.ts';

export const FUNCTIONS = [
  'function_declaration',
  'generator_function_declaration',
  'function_expression',
  'generator_function',
  'arrow_function',
  'method_definition',
];
export const CLASSES = ['class_declaration', 'abstract_class_declaration', 'class'];
export const TYPES = [...CLASSES, 'interface_declaration', 'enum_declaration', 'type_alias_declaration'];
/** By the type of a node, the field that names the value in it. */
const NAMED_BY: Record<string, string> = {
  variable_declarator: 'name',
  public_field_definition: 'name',
  field_definition: 'property',
  pair: 'key',
  assignment_expression: 'left',
};
const SHORTHANDS = ['shorthand_property_identifier', 'shorthand_property_identifier_pattern'];
const MEMBERS = ['property_identifier', 'private_property_identifier', 'type_identifier'];
const FIELDS = ['field_definition', 'public_field_definition'];

export const functions = functionFinder(FUNCTIONS, [...FUNCTIONS, ...CLASSES], givenName);

/** That of what a function or class is assigned to, or else its own. A callback has none. */
function givenName(node: Node): string {
  const { parent } = node;
  const target = field(parent, NAMED_BY[parent?.type ?? ''] ?? 'none');
  if (parent?.type === 'export_statement' || target?.text === 'module.exports') return nodeName(node) || 'default';
  return (field(target, 'property') ?? target)?.text ?? nodeName(node);
}

export const names: NameSyntax = {
  bindings: (root) => [
    ...members(root),
    ...root
      .descendantsOfType([...FUNCTIONS, ...TYPES])
      .flatMap((node) => [field(node, 'name'), field(node, 'parameter'), field(node, 'parameters')].flatMap(boundBy)),
    ...variables(root),
  ],
  locals: (root) => variables(root).filter((name) => closest(name, FUNCTIONS)),
  privates(root) {
    const hidden = new Set(members(root).flatMap((name) => (isHidden(name) ? name.text : [])));
    const outermost = functions(root).filter(({ scope }) => scope.length === 0);
    const helpers = new Set(outermost.flatMap(({ name, node }) => (node.type === 'method_definition' ? [] : name)));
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
  return [...root.descendantsOfType(['method_definition', ...FIELDS]), ...assignedMembers(root)].flatMap(
    (node) => field(node, 'name') ?? field(node, 'property') ?? [],
  );
}

/** The targets of `this.x = ...`. */
export function assignedMembers(root: Node): Node[] {
  const targets = fieldsOfAll(root, 'assignment_expression', 'left');
  return targets.filter((target) => field(target, 'object')?.type === 'this');
}

function isHidden({ text, parent }: Node): boolean {
  return /^(#|_[^_])/.test(text) || (!!parent && accessModifier(parent) === 'private');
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
  // Types and default values bind nothing.
  const isPart = ({ type, id, parent }: Node): boolean =>
    type !== 'type_annotation' &&
    field(parent, 'right')?.id !== id &&
    (parent?.type === 'pair_pattern' || field(parent, 'value')?.id !== id);
  return [...walk(pattern, isPart)].filter(
    (node) => ['identifier', 'type_identifier', ...SHORTHANDS].includes(node.type) && isPart(node),
  );
}

export function accessModifier(member: Node): Visibility | undefined {
  return member.children.find(({ type }) => type === 'accessibility_modifier')?.text as Visibility | undefined;
}
