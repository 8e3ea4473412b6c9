import { parse } from 'node:path';
import type { Node } from 'web-tree-sitter';
import type { Declaration, DeclaredParameter, NameUse } from '../../core/syntax/declarations.ts';
import { callArguments, field, nodeName, startLine, withoutComments } from '../../core/syntax/nodes.ts';
import { dynamicUses, headLines, type Imports, wordSet } from '../../core/syntax/symbol-nodes.ts';
import type { DeclarationSyntax } from '../../core/syntax/syntax.ts';
import { accessModifier, assignedMembers, FUNCTIONS, TYPES } from './names.ts';

const SIGNATURES = ['function_signature', 'method_signature', 'abstract_method_signature'];
const FIELDS = ['field_definition', 'public_field_definition', 'property_signature'];
const IMPORTED = ['import_specifier', 'shorthand_property_identifier_pattern', 'pair_pattern'];

export const declarations: DeclarationSyntax = {
  declared,
  used: dynamicUses({
    members: { member_expression: 'property' },
    calls: { call_expression: 'function', new_expression: 'constructor' },
    assignments: {
      variable_declarator: ['name', 'value'],
      assignment_expression: ['left', 'right'],
      for_in_statement: ['left', 'none'],
      arrow_function: ['parameter', 'none'],
    },
    binders: ['formal_parameters', 'array_pattern', 'object_pattern'],
    literals: ['string', 'template_string', 'array', 'object', 'regex'],
    importers: ['import_statement', 'variable_declarator'],
    readImport,
    namedInCall: expectedError,
  }),
  isCompiled: false,
  ignoresArity: true,
  statementExtension: '.ts',
  library: wordSet(`
    add apply at bind call catch charAt clear concat constructor delete done entries every fetch filter finally find
    flat flatMap floor forEach from get has includes indexOf isNaN join keys length log map match max message min name
    next parseFloat parseInt pop prototype push reduce replace require reverse round set setInterval setTimeout shift
    size slice some sort splice split startsWith test then toFixed toJSON toLowerCase toString toUpperCase trim unshift
    value valueOf values`),
};

/** At the top of a module, what is exported is public. A file that exports nothing says nothing of that. */
function declared(root: Node): Declaration[] {
  const exported = new Set<string>();
  const found = root.namedChildren.flatMap((statement) => {
    const isExport = statement.type === 'export_statement';
    const inner = isExport ? (field(statement, 'declaration') ?? field(statement, 'value')) : statement;
    const own = inner ? fromStatement(inner) : [];
    const target = statement.type === 'expression_statement' && field(statement.firstNamedChild, 'left')?.text;
    if (isExport || (target && /^(module\.)?exports\b/.test(target))) {
      const listed =
        own.some(({ kind }) => kind !== 'attribute') && isExport
          ? []
          : statement.descendantsOfType(['identifier', 'shorthand_property_identifier']);
      for (const name of [...own.map(({ name }) => name), ...listed.map(({ text }) => text)]) exported.add(name);
    }
    return own;
  });
  return found.map((declaration) =>
    declaration.owner || exported.size === 0
      ? declaration
      : { ...declaration, visibility: exported.has(declaration.name) ? 'public' : 'private' },
  );
}

function fromStatement(node: Node): Declaration[] {
  if (node.type === 'lexical_declaration' || node.type === 'variable_declaration')
    return node.namedChildren
      .filter(
        (variable) =>
          field(variable, 'name')?.type === 'identifier' &&
          field(field(variable, 'value'), 'function')?.text !== 'require',
      )
      .flatMap((variable) => fromValue(nodeName(variable), field(variable, 'value'), variable));
  if (node.type !== 'expression_statement') return isDefinition(node) ? fromValue(nodeName(node), node, node) : [];
  const [left, right] = [field(node.firstNamedChild, 'left'), field(node.firstNamedChild, 'right')];
  const [object, name] = [field(left, 'object'), field(left, 'property')?.text ?? ''];
  if (!left || !right) return [];
  if (left.text === 'module.exports')
    return right.type === 'object' ? fromObject(right) : fromValue(nodeName(right), right, left);
  if (object?.text === 'exports' || object?.text === 'module.exports')
    return right.text === name ? [] : fromValue(name, right, left);
  return field(object, 'property')?.text === 'prototype'
    ? fromValue(name, right, left, field(object, 'object')?.text)
    : [];
}

function isDefinition({ type }: Node): boolean {
  return [FUNCTIONS, SIGNATURES, TYPES].some((types) => types.includes(type));
}

function fromObject(object: Node): Declaration[] {
  return object.namedChildren.flatMap((node) => {
    if (node.type === 'method_definition') return fromValue(nodeName(node), node, node);
    const [key, value] = [field(node, 'key'), field(node, 'value')];
    return key && key.text !== value?.text ? fromValue(key.text, value, node) : [];
  });
}

function fromValue(name: string, value: Node | undefined, at: Node, owner?: string): Declaration[] {
  const head = { name, owner, ...headLines(at) };
  if (!value || !isDefinition(value)) return [{ kind: 'attribute', ...head, type: annotation(at, 'type') }];
  if (!TYPES.includes(value.type))
    return [{ kind: 'function', ...head, type: annotation(value, 'return_type'), parameters: readParameters(value) }];
  if (owner) return [{ kind: 'attribute', ...head }];
  const heritage = value.namedChildren.find(({ type }) => type === 'class_heritage' || type === 'extends_type_clause');
  const supertypes = heritage?.descendantsOfType(['identifier', 'type_identifier']).map(({ text }) => text) ?? [];
  const alias = field(value, 'value');
  const members = withoutComments(field(value, 'body') ?? (alias?.type === 'object_type' ? alias : undefined));
  return [
    { kind: 'type', ...head, type: alias?.text, supertypes },
    ...members.flatMap((member) => fromMember(member, name)),
  ];
}

function fromMember(node: Node, owner: string): Declaration[] {
  const name = (field(node, 'name') ?? field(node, 'property'))?.text ?? '';
  if (node.type === 'property_identifier' || node.type === 'enum_assignment')
    return [{ kind: 'attribute', name: name || node.text, owner, ...headLines(node) }];
  const has = (keyword: string): boolean => node.children.some(({ type }) => type === keyword);
  const visibility = accessModifier(node) ?? (name.startsWith('#') ? 'private' : 'public');
  const access = { visibility, isStatic: has('static') };
  const [own] = fromValue(name, FIELDS.includes(node.type) ? field(node, 'value') : node, node, owner);
  if (!own) return [];
  if (has('get') || has('set')) return [{ ...own, ...access, kind: 'attribute', parameters: undefined }];
  // TypeScript makes an attribute of a constructor's parameter that has a modifier.
  const promoted = withoutComments(field(node, 'parameters')).filter(({ children }) =>
    children.some(({ type }) => type === 'accessibility_modifier' || type === 'readonly'),
  );
  return [
    name === 'constructor' ? { ...own, kind: 'constructor', name: owner } : { ...own, ...access },
    ...[...promoted, ...assignedMembers(node)].flatMap((at) =>
      fromValue((field(at, 'property') ?? field(at, 'pattern'))?.text ?? '', undefined, at, owner),
    ),
  ];
}

function annotation(node: Node, name: string): string | undefined {
  const found = field(node, name);
  return found?.type === 'type_annotation' ? found.firstNamedChild?.text : undefined;
}

function readParameters(definition: Node): DeclaredParameter[] {
  return parameterNodes(definition).map((node) => {
    const target = field(node, 'pattern') ?? field(node, 'left') ?? node;
    const fallback = (field(node, 'value') ?? field(node, 'right'))?.text;
    if (target.type === 'rest_pattern') return { name: target.firstNamedChild?.text, rest: 'positional' };
    const name = target.type === 'identifier' ? target.text : undefined;
    const optional = !!fallback || node.type === 'optional_parameter';
    return { name, type: annotation(node, 'type'), fallback, optional };
  });
}

/** Both `import … from 'm'` and `const … = require('m')`. */
function readImport(node: Node, imports: Imports): NameUse[] {
  const value = field(node, 'value');
  const call = value?.type === 'await_expression' ? value.firstNamedChild : value;
  const isLoaded = ['require', 'import'].includes(field(call, 'function')?.text ?? '');
  const source = isLoaded ? field(call, 'arguments')?.firstNamedChild : field(node, 'source');
  const clause = isLoaded ? field(node, 'name') : node.namedChildren.find(({ type }) => type === 'import_clause');
  if (source?.type !== 'string' || !clause) return [];
  const path = source.firstNamedChild?.text ?? '';
  // A package keeps a name that no file of the exercise can have.
  const module = path.startsWith('.') ? parse(path).name : `package:${path}`;
  for (const { text } of clause.descendantsOfType('identifier')) imports.set(text, { module });
  const names = clause.descendantsOfType(IMPORTED).map((item): NameUse => {
    const name = nodeName(item) || (field(item, 'key') ?? item).text;
    imports.set((field(item, 'alias') ?? field(item, 'value'))?.text ?? name, { module, name });
    return { kind: 'global', name, origin: module, line: startLine(item) };
  });
  return [{ kind: 'module', name: module, line: startLine(node) }, ...names];
}

/** The type in `toThrow(T)`, `toThrow(new T())` and `assert.throws(f, T)`. */
function expectedError(call: Node): NameUse[] {
  const callee = field(field(call, 'function'), 'property');
  const [first, second] = callArguments(call);
  const name = callee?.text ?? '';
  const expected = /^toThrow(Error)?$/.test(name) ? first : /^(throws|rejects)$/.test(name) ? second : undefined;
  const type = field(expected, 'constructor') ?? expected;
  return callee && type?.type === 'identifier' && /^[A-Z]\w*(Error|Exception)$/.test(type.text)
    ? [{ kind: 'exception', name: type.text, line: startLine(callee) }]
    : [];
}

/** An arrow function may have its only one without parentheses. */
export function parameterNodes(definition: Node): Node[] {
  const single = field(definition, 'parameter');
  return single ? [single] : withoutComments(field(definition, 'parameters'));
}
