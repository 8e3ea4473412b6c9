import type { Node } from 'web-tree-sitter';
import { otherNumber, returnedValues } from '../../core/syntax/edits.ts';
import { calleeName, callReceiver, closest, field, isField, withoutComments } from '../../core/syntax/nodes.ts';
import type { Edit, FunctionDefinition, MutationSyntax } from '../../core/syntax/syntax.ts';
import { isDocstring } from './names.ts';
import { slips } from './slips.ts';

const LOGGERS = ['logging', 'logger', 'log', 'warnings'];
/** Without these, the value is of the same kind, but not tidied. */
const TIDYING_METHODS = ['strip', 'lstrip', 'rstrip', 'lower', 'upper', 'casefold', 'title', 'capitalize', 'replace'];
const TIDYING_FUNCTIONS = ['sorted', 'reversed', 'abs', 'round'];
const OPPOSITES: Record<string, string> = { min: 'max', max: 'min', any: 'all', all: 'any' };
const EMPTY_VALUES: Record<string, string[]> = {
  bool: ['True', 'False'],
  int: ['0'],
  float: ['0.0'],
  str: ['""'],
  list: ['[]'],
  dict: ['{}'],
  set: ['set()'],
};

export const mutation: MutationSyntax = {
  slips,
  syntaxError: /^(Syntax|Indentation)Error/,
  isExempt: (node) =>
    node.type === 'type' ||
    isDocstring(node) ||
    (node.type === 'call' && node.parent?.type === 'raise_statement') ||
    (node.type === 'expression_statement' && isAside(node.firstNamedChild)),
  swaps: {
    ...{ and: 'or', or: 'and', in: 'not in', 'not in': 'in', is: 'is not', 'is not': 'is' },
    ...{ '//': '*', '%': '//', '**': '*', '//=': '*=' },
  },
  condition(node) {
    if (node.type === 'conditional_expression') return withoutComments(node)[1];
    return node.type === 'if_clause' ? withoutComments(node)[0] : undefined;
  },
  not: 'not ',
  otherConstant(node) {
    if (node.type === 'true' || node.type === 'false') return node.type === 'true' ? 'False' : 'True';
    if (node.type === 'integer' || node.type === 'float') return otherNumber(node.text);
    if (node.type !== 'string' || closest(node, ['interpolation'])) return undefined;
    return `${node.firstChild?.text}${node.namedChildCount > 2 ? '' : 'x'}${node.lastChild?.text}`;
  },
  emptyStatement: 'pass',
  isNeeded({ type, firstNamedChild: inner }) {
    if (type !== 'expression_statement') return false;
    // Without a name's first value the program fails at once, which any test notices.
    return inner?.type === 'ellipsis' || (inner?.type === 'assignment' && isFirstValue(inner));
  },
  otherCall(node) {
    const [name, receiver, list] = [calleeName(node), callReceiver(node), field(node, 'arguments')];
    if (receiver) return TIDYING_METHODS.includes(name) ? receiver.text : undefined;
    if (Object.hasOwn(OPPOSITES, name)) return `${OPPOSITES[name]}${list?.text}`;
    if (!list || !TIDYING_FUNCTIONS.includes(name)) return undefined;
    const argument = list.type === 'argument_list' ? `(${withoutComments(list)[0]?.text ?? ''})` : list.text;
    return name === 'sorted' ? `list${argument}` : argument;
  },
  otherResult: () => 'None',
  guts,
};

/** Logging, and settings of the module such as `__all__`. */
function isAside(expression: Node | null): boolean {
  const receiver = callReceiver(expression)?.text ?? '';
  return LOGGERS.includes(receiver) || /^__\w+__$/.test(field(expression, 'left')?.text ?? '');
}

function isFirstValue(assignment: Node): boolean {
  const [target, owner] = [field(assignment, 'left'), closest(assignment, ['function_definition', 'module'])];
  if (target?.type === 'attribute') return field(owner, 'name')?.text === '__init__';
  if (target?.type === 'subscript') return false;
  const name = target?.descendantsOfType('identifier')[0];
  return owner?.descendantsOfType('identifier').find(({ text }) => text === name?.text)?.id === name?.id;
}

function guts(definition: FunctionDefinition): Edit[] {
  const { node, body } = definition;
  const statements = withoutComments(body).filter((each) => !isDocstring(each));
  const [first, last] = [statements[0], statements.at(-1)];
  if (!first || !last || ['pass', '...'].includes(first.text) || first.type === 'raise_statement') return [];
  const results = returnedValues(definition, ['function_definition']);
  const stated = field(node, 'return_type')?.text.toLowerCase().split('[')[0] ?? '';
  const type = Object.hasOwn(EMPTY_VALUES, stated) ? stated : results.map(readType).find(Boolean);
  const values = results.length === 0 ? [] : (EMPTY_VALUES[type ?? ''] ?? ['True', '0', '""', '[]', '{}']);
  const edit = (text: string): Edit => ({ start: first.startIndex, end: last.endIndex, text });
  return [edit('pass'), ...values.map((value) => edit(`return ${value}`))];
}

/** As far as the expression shows it, or else the first value of the variable that it names. */
function readType(value: Node): string | undefined {
  const assigned = closest(value, ['function_definition'])
    ?.descendantsOfType('identifier')
    .find((name) => name.text === value.text && isField(name, 'assignment', 'left'));
  const { type } = field(assigned?.parent, 'right') ?? value;
  if (['true', 'false', 'comparison_operator', 'not_operator'].includes(type)) return 'bool';
  return ['list', 'dict', 'set', 'str', 'int', 'float'].find((name) => type.startsWith(name));
}
