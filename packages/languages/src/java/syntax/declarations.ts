import type { Node } from 'web-tree-sitter';
import type { Declaration, DeclaredParameter, NameUse, Visibility } from '../../core/syntax/declarations.ts';
import { callArguments, field, nodeName, startLine, withoutComments } from '../../core/syntax/nodes.ts';
import { callReader, DEEPEST, headLines, LITERAL, namedHead, wordSet } from '../../core/syntax/symbol-nodes.ts';
import type { DeclarationSyntax } from '../../core/syntax/syntax.ts';
import { modifierNames, TYPES } from './names.ts';

const VARIABLES = ['local_variable_declaration', 'field_declaration', 'formal_parameter', 'enhanced_for_statement'];
const USES = ['type_identifier', 'object_creation_expression', 'method_invocation', 'field_access', 'method_reference'];
const EXPECTS_EXCEPTION = /^(assertThrows(Exactly)?|assertThatExceptionOfType|isInstanceOf|isExactlyInstanceOf)$/;
/** Of the JDK and of Ares. */
const REFLECTS = /^(get(Declared)?(Method|Field)|invokeMethod|valueForAttribute)$/;

const VISIBILITIES: Visibility[] = ['public', 'protected', 'private'];

export const declarations: DeclarationSyntax = {
  declared: (root) => within(root, undefined, 0),
  used,
  isCompiled: true,
  ignoresArity: false,
  library: wordSet(`
    accept add addAll append apply call charAt clear clone close compare compareTo contains containsKey equals filter
    forEach format get getCause getClass getKey getMessage getSimpleName getValue hashCode hasNext indexOf isEmpty
    isPresent iterator keySet length main map max min name next of ordinal print printf println put remove run set size
    sort split stream substring test toArray toList toLowerCase toString toUpperCase trim valueOf values`),
};

function within(body: Node | undefined, owner: Node | undefined, depth: number): Declaration[] {
  if (!body || depth > DEEPEST) return [];
  return body.namedChildren.flatMap((node): Declaration | Declaration[] => {
    if (TYPES.includes(node.type)) return fromType(node, owner, depth);
    if (node.type === 'enum_body_declarations' || node.type === 'ERROR') return within(node, owner, depth + 1);
    const common = { ...namedHead(node), owner: owner && nodeName(owner), ...readAccess(node, owner) };
    switch (node.type) {
      case 'method_declaration':
        return { kind: 'function', ...common, type: readType(node), parameters: readParameters(node) };
      case 'constructor_declaration':
        return { kind: 'constructor', ...common, parameters: readParameters(node) };
      case 'enum_constant':
        return { kind: 'attribute', ...common, type: common.owner, visibility: 'public', isStatic: true };
      case 'field_declaration':
      case 'constant_declaration':
        return node.childrenForFieldName('declarator').map((variable) => ({
          kind: 'attribute',
          ...common,
          type: readType(node, variable),
          ...namedHead(variable),
        }));
      default:
        return [];
    }
  });
}

function fromType(node: Node, outer: Node | undefined, depth: number): Declaration[] {
  const [name, head] = [nodeName(node), headLines(node)];
  const { visibility } = readAccess(node, outer);
  const supertypes = node.namedChildren
    .filter(({ type }) => ['superclass', 'super_interfaces', 'extends_interfaces'].includes(type))
    .flatMap(({ namedChildren }) =>
      namedChildren.flatMap((type) => (type.type === 'type_list' ? type.namedChildren : type)),
    )
    .map(simpleName);
  const members = within(field(node, 'body'), node, depth + 1);
  const components = node.type === 'record_declaration' ? (readParameters(node) ?? []) : undefined;
  const implied: Declaration[] = (components ?? []).flatMap(({ name: component = '', type }) => [
    { kind: 'attribute', name: component, owner: name, type, ...head },
    { kind: 'function', name: component, owner: name, type, parameters: [], visibility: 'public', ...head },
  ]);
  if (components || !members.some(({ kind, owner }) => kind === 'constructor' && owner === name))
    implied.push({ kind: 'constructor', name, owner: name, parameters: components ?? [], isImplied: true, ...head });
  return [{ kind: 'type', name, visibility, supertypes, ...head }, ...members, ...implied];
}

function readAccess(node: Node, owner: Node | undefined): Pick<Declaration, 'visibility' | 'isStatic'> {
  const modifiers = modifierNames(node);
  const written = VISIBILITIES.find((word) => modifiers.includes(word));
  const isStatic = modifiers.includes('static') || node.type === 'constant_declaration';
  if (owner?.type === 'interface_declaration') return { visibility: written ?? 'public', isStatic };
  if (owner?.type === 'enum_declaration' && node.type === 'constructor_declaration') return {};
  return { visibility: written ?? 'package', isStatic };
}

function readType(node: Node, variable = node): string {
  return `${field(node, 'type')?.text ?? ''}${field(variable, 'dimensions')?.text ?? ''}`;
}

export function readParameters(node: Node): DeclaredParameter[] | undefined {
  const list = field(node, 'parameters');
  const parameters = withoutComments(list);
  // A comment in place of the parameters leaves them to the student.
  if (!list || list.hasError || (parameters.length === 0 && list.namedChildCount > 0)) return undefined;
  return parameters.map((parameter) => {
    if (parameter.type !== 'spread_parameter') return { name: nodeName(parameter), type: readType(parameter) };
    const [type, variable] = parameter.namedChildren.filter((child) => child.type !== 'modifiers');
    return { name: variable && nodeName(variable), type: `${type?.text}[]`, rest: 'positional' };
  });
}

function used(root: Node): NameUse[] {
  const callShape = callReader(root);
  const variables = new Map<string, string | undefined>();
  const findOrigin = (node: Node | null | undefined): string | undefined => {
    if (!node) return undefined;
    if (node.type === 'identifier') return variables.has(node.text) ? variables.get(node.text) : node.text;
    if (node.type === 'object_creation_expression') return simpleName(field(node, 'type'));
    if (node.type === 'field_access')
      return variables.get(field(node, 'field')?.text ?? '') ?? field(node, 'field')?.text;
    return node.type.endsWith('literal') ? LITERAL : nodeName(node) || undefined;
  };
  return root.descendantsOfType([...VARIABLES, 'lambda_expression', ...USES]).flatMap((node): NameUse[] => {
    const [line, type] = [startLine(node), simpleName(field(node, 'type'))];
    if (node.type === 'type_identifier') return [{ kind: 'global', name: node.text, line }];
    if (node.type === 'object_creation_expression')
      return [{ kind: 'global', name: type, call: callShape(node), line }];
    if (node.type === 'lambda_expression') {
      for (const { text } of field(node, 'parameters')?.descendantsOfType('identifier') ?? [])
        variables.set(text, undefined);
      return [];
    }
    if (VARIABLES.includes(node.type)) {
      for (const variable of [node, ...node.childrenForFieldName('declarator')])
        variables.set(nodeName(variable), type === 'var' ? findOrigin(field(variable, 'value')) : type);
      return [];
    }
    const isReference = node.type === 'method_reference';
    const object = isReference ? node.firstNamedChild : field(node, 'object');
    const name = (isReference ? node.lastChild : (field(node, 'name') ?? field(node, 'field'))) ?? node;
    const call = node.type === 'method_invocation' ? callShape(node) : undefined;
    const uses = call ? namedInCall(name.text, node) : [];
    const isOnType = object?.type === 'identifier' && !variables.has(object.text);
    if (isOnType) uses.push({ kind: 'global', name: object.text, line });
    const use = { name: name.text, origin: findOrigin(object), isOnType, call, line: startLine(name) };
    if (name.type === 'identifier') uses.push({ kind: object ? 'member' : 'global', ...use });
    return uses;
  });
}

/** Without its package and its type arguments. */
function simpleName(type: Node | undefined): string {
  const bare = type?.type === 'generic_type' ? type.firstNamedChild : type;
  return (bare?.type === 'scoped_type_identifier' ? bare.lastNamedChild : bare)?.text ?? '';
}

/** The type in `assertThrows(T.class, …)`, and the member in `getMethod("m")`. */
function namedInCall(callee: string, call: Node): NameUse[] {
  const values = callArguments(call);
  const line = startLine(field(call, 'name') ?? call);
  const type = values[0]?.type === 'class_literal' ? simpleName(values[0].namedChildren[0]) : '';
  if (EXPECTS_EXCEPTION.test(callee) && /(Exception|Error)$/.test(type))
    return [{ kind: 'exception', name: type, line }];
  const text = REFLECTS.test(callee) && values.slice(0, 2).find((value) => value.type === 'string_literal');
  return text ? [{ kind: 'member', name: text.firstNamedChild?.text ?? '', line }] : [];
}
