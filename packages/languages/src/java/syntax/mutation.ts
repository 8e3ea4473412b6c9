import type { Node } from 'web-tree-sitter';
import { bracedBody } from '../../core/syntax/edits.ts';
import { closest, field, nodeName, withoutComments } from '../../core/syntax/nodes.ts';
import type { MutationSyntax } from '../../core/syntax/syntax.ts';

const EXEMPT = ['import_declaration', 'annotation', 'assert_statement', 'switch_label'];
const LOGGERS = ['System.err', 'log', 'logger', 'LOG', 'LOGGER'];
const NUMBERS = ['byte', 'short', 'int', 'long', 'float', 'double', 'char', 'Integer'];
/** Without these, the value is of the same type, but not tidied. */
const TIDYING = [
  'trim',
  'strip',
  'toLowerCase',
  'toUpperCase',
  'replace',
  'replaceAll',
  'sorted',
  'distinct',
  'filter',
  'limit',
  'skip',
  'reversed',
  'reverse',
];
const OPPOSITES: Record<string, string> = {
  min: 'max',
  max: 'min',
  anyMatch: 'allMatch',
  allMatch: 'anyMatch',
  floor: 'ceil',
  ceil: 'floor',
};
const EMPTY_VALUES: Record<string, string> = {
  String: '""',
  List: 'new java.util.ArrayList<>()',
  Set: 'new java.util.HashSet<>()',
  Map: 'new java.util.HashMap<>()',
  Optional: 'java.util.Optional.empty()',
  Long: '0L',
  Double: '0.0',
};

export const mutation: MutationSyntax = {
  isExempt: (node) =>
    EXEMPT.includes(node.type) ||
    (node.type === 'object_creation_expression' && node.parent?.type === 'throw_statement') ||
    (node.type === 'variable_declarator' && nodeName(node) === 'serialVersionUID') ||
    (node.type === 'expression_statement' && LOGGERS.includes(field(node.firstNamedChild, 'object')?.text ?? '')),
  swaps: { '>>>': '<<' },
  removal(statement) {
    const { type, parent } = statement;
    if (type === 'throw_statement')
      return [parent?.type, parent?.parent?.type].includes('if_statement') ? ';' : undefined;
    if (type === 'break_statement' && parent?.type === 'switch_block_statement_group' && !parent.nextNamedSibling)
      return undefined;
    // A field that is final must be set, and one that is not fails at its first use.
    const setsField =
      parent?.type === 'constructor_body' && statement.firstNamedChild?.type === 'assignment_expression';
    const isStatement = ['expression_statement', 'break_statement', 'continue_statement'].includes(type);
    return isStatement && !setsField && parent?.type !== 'switch_rule' ? ';' : undefined;
  },
  otherCall(node) {
    const [name, receiver, list] = [nodeName(node), field(node, 'object'), field(node, 'arguments')];
    if (!receiver || node.parent?.type === 'expression_statement') return undefined;
    if (Object.hasOwn(OPPOSITES, name)) return `${receiver.text}.${OPPOSITES[name]}${list?.text}`;
    if (receiver.text === 'Math' && name === 'abs') return list?.text;
    return TIDYING.includes(name) ? receiver.text : undefined;
  },
  otherResult(value) {
    const type = resultType(closest(value, ['method_declaration', 'lambda_expression']));
    if (!type) return undefined;
    if (type.toLowerCase() === 'boolean') return `!(${value.text})`;
    return NUMBERS.includes(type) ? `(${value.text}) + 1` : 'null';
  },
  guts(definition) {
    const [first] = withoutComments(definition.body);
    if (!first || first.type === 'throw_statement') return [];
    const type = resultType(definition.node) ?? 'void';
    if (type === 'void') return [bracedBody(definition, '')];
    const empty = Object.hasOwn(EMPTY_VALUES, type) ? [EMPTY_VALUES[type]] : [];
    const values =
      type.toLowerCase() === 'boolean' ? ['true', 'false'] : NUMBERS.includes(type) ? ['0'] : ['null', ...empty];
    return values.map((value) => bracedBody(definition, `return ${value};`));
  },
};

/** Without its type arguments. */
function resultType(method: Node | undefined): string | undefined {
  const type = field(method, 'type');
  return (type?.type === 'generic_type' ? type.firstNamedChild : type)?.text;
}
