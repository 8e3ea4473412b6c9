import type { Node } from 'web-tree-sitter';
import { bracedBody, otherMethodCall } from '../../core/syntax/edits.ts';
import { closest, field, nodeName, withoutComments } from '../../core/syntax/nodes.ts';
import type { MutationSyntax } from '../../core/syntax/syntax.ts';
import { slips } from './slips.ts';

const LOGGERS = ['System.err', 'log', 'logger', 'LOG', 'LOGGER'];
const NUMBERS = ['byte', 'short', 'int', 'long', 'float', 'double', 'char', 'Integer'];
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
  slips,
  isExempt: (node) =>
    node.type === 'switch_label' ||
    (node.type === 'object_creation_expression' && node.parent?.type === 'throw_statement') ||
    (node.type === 'variable_declarator' && nodeName(node) === 'serialVersionUID') ||
    (node.type === 'expression_statement' && LOGGERS.includes(field(node.firstNamedChild, 'object')?.text ?? '')),
  swaps: { '>>>': '<<' },
  isNeeded({ type, parent, firstNamedChild }) {
    if (type === 'throw_statement') return ![parent?.type, parent?.parent?.type].includes('if_statement');
    if (type === 'break_statement' && parent?.type === 'switch_block_statement_group') return !parent.nextNamedSibling;
    // A field that is final must be set, and one that is not fails at its first use.
    const setsField = parent?.type === 'constructor_body' && firstNamedChild?.type === 'assignment_expression';
    return setsField || parent?.type === 'switch_rule';
  },
  otherCall: otherMethodCall({
    tidying: ['strip', 'sorted', 'distinct', 'limit', 'skip', 'reversed'],
    rounding: ['abs'],
    opposites: { anyMatch: 'allMatch', allMatch: 'anyMatch', floor: 'ceil', ceil: 'floor' },
  }),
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
