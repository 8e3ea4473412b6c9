import type { Node } from 'web-tree-sitter';
import { bracedBody, otherMethodCall, replace, returnedValues } from '../../core/syntax/edits.ts';
import { calleeName, closest, field, nodeName, withoutComments } from '../../core/syntax/nodes.ts';
import type { Edit, FunctionDefinition, MutationSyntax } from '../../core/syntax/syntax.ts';
import { FUNCTIONS } from './names.ts';
import { slips } from './slips.ts';

const EXEMPT = ['type_annotation', 'type_arguments', 'type_alias_declaration', 'interface_declaration'];
const LOGGING = ['console.error', 'console.warn', 'console.debug'];
const EMPTY_VALUES: Record<string, string[]> = {
  boolean: ['true', 'false'],
  number: ['0'],
  string: ["''"],
  array: ['[]'],
  object: ['{}'],
};

export const mutation: MutationSyntax = {
  slips,
  syntaxError: /^SyntaxError/,
  isExempt: (node) =>
    EXEMPT.includes(node.type) ||
    (node.isNamed && node.parent?.type === 'throw_statement') ||
    (node.type === 'call_expression' && calleeName(node) === 'require') ||
    (node.type === 'string' && node.parent?.type === 'export_statement') ||
    (node.type === 'expression_statement' && isAside(node.firstNamedChild)),
  swaps: { '===': '!==', '!==': '===', '**': '*', '>>>': '<<' },
  isNeeded(statement) {
    const { type, parent, firstNamedChild: inner } = statement;
    if (type === 'break_statement') return !!parent?.type.startsWith('switch_') && !parent.nextNamedSibling;
    if (type !== 'expression_statement') return false;
    if (inner?.type !== 'assignment_expression') return field(inner, 'function')?.type === 'super';
    // Without an export, or a field's first value, the program fails at once, which any test notices.
    const owner = closest(statement, FUNCTIONS);
    return owner ? nodeName(owner) === 'constructor' : parent?.type === 'program';
  },
  otherCall: otherMethodCall({
    tidying: ['trimStart', 'trimEnd', 'sort', 'toSorted', 'toReversed'],
    rounding: ['abs', 'round', 'floor', 'ceil', 'trunc'],
    opposites: { some: 'every', every: 'some' },
  }),
  otherResult: ({ text }) => (text === 'undefined' || text === 'null' ? '0' : 'undefined'),
  guts,
};

/** Logging, `'use strict'`, and the name of an error. */
function isAside(expression: Node | null): boolean {
  const isErrorName = field(expression, 'left')?.text === 'this.name' && field(expression, 'right')?.type === 'string';
  return isErrorName || expression?.type === 'string' || LOGGING.includes(field(expression, 'function')?.text ?? '');
}

function guts(definition: FunctionDefinition): Edit[] {
  const { node, body } = definition;
  const isBlock = body.type === 'statement_block';
  if (isBlock && (withoutComments(body)[0]?.type ?? 'throw_statement') === 'throw_statement') return [];
  const results = isBlock ? returnedValues(definition, FUNCTIONS) : [body];
  const stated = field(node, 'return_type')?.firstNamedChild;
  const type = [stated?.type === 'array_type' ? 'array' : stated?.text, ...results.map(readType)].find(
    (each) => each && Object.hasOwn(EMPTY_VALUES, each),
  );
  const values = results.length === 0 ? [] : (EMPTY_VALUES[type ?? ''] ?? ['true', '0', "''", '[]', '{}']);
  return ['', ...values.map((value) => `return ${value};`)].map((statement) =>
    isBlock ? bracedBody(definition, statement) : replace(body, `{ ${statement} }`),
  );
}

/** As far as the expression shows it, or else the first value of the variable that it names. */
function readType(value: Node): string {
  const declarator = closest(value, FUNCTIONS)
    ?.descendantsOfType('variable_declarator')
    .find((each) => nodeName(each) === value.text);
  const shown = field(declarator, 'value') ?? value;
  const operator = field(shown, 'operator')?.type ?? '';
  if (['true', 'false'].includes(shown.type) || /^([<>]=?|[=!]==?|!)$/.test(operator)) return 'boolean';
  return shown.type === 'template_string' ? 'string' : shown.type;
}
