import type { Node } from 'web-tree-sitter';
import type { NameUse } from '../../core/syntax/declarations.ts';
import { field, nodeName, startLine, withoutComments } from '../../core/syntax/nodes.ts';
import { callReader, LITERAL } from '../../core/syntax/symbol-nodes.ts';

const VARIABLES = ['local_variable_declaration', 'field_declaration', 'formal_parameter', 'enhanced_for_statement'];
const USES = ['type_identifier', 'object_creation_expression', 'method_invocation', 'field_access', 'method_reference'];
const EXPECTS_EXCEPTION = /^(assertThrows(Exactly)?|assertThatExceptionOfType|isInstanceOf|isExactlyInstanceOf)$/;
/** Of the JDK and of Ares. */
const REFLECTS = /^(get(Declared)?(Method|Field)|invokeMethod|valueForAttribute)$/;

export function used(root: Node): NameUse[] {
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
    if (name.type === 'identifier')
      uses.push({
        kind: object ? 'member' : 'global',
        name: name.text,
        origin: findOrigin(object),
        isOnType,
        call,
        line: startLine(name),
      });
    return uses;
  });
}

/** Without its package and its type arguments. */
export function simpleName(type: Node | undefined): string {
  const bare = type?.type === 'generic_type' ? type.firstNamedChild : type;
  return (bare?.type === 'scoped_type_identifier' ? bare.lastNamedChild : bare)?.text ?? '';
}

/** The type in `assertThrows(T.class, …)`, and the member in `getMethod("m")`. */
function namedInCall(callee: string, call: Node): NameUse[] {
  const values = withoutComments(field(call, 'arguments'));
  const line = startLine(field(call, 'name') ?? call);
  const type = values[0]?.type === 'class_literal' ? simpleName(values[0].namedChildren[0]) : '';
  if (EXPECTS_EXCEPTION.test(callee) && /(Exception|Error)$/.test(type))
    return [{ kind: 'exception', name: type, line }];
  const text = REFLECTS.test(callee) && values.slice(0, 2).find((value) => value.type === 'string_literal');
  return text ? [{ kind: 'member', name: text.firstNamedChild?.text ?? '', line }] : [];
}
