import type { Node } from 'web-tree-sitter';
import { calleeName, closest, field, isField, unwrap, withoutComments } from '../../core/syntax/nodes.ts';
import type { CombiningSyntax, MutationSyntax } from '../../core/syntax/syntax.ts';
import { slips } from './slips.ts';

const ALLOCATORS = ['malloc', 'calloc', 'realloc', 'strdup'];
/** What these do, or how much they ask for, no assertion can see. */
const HOUSEKEEPING = [...ALLOCATORS, 'free', 'fclose', 'assert', 'perror'];
const TIDYING = ['abs', 'labs', 'fabs', 'tolower', 'toupper', 'round', 'floor', 'ceil'];
const EMPTY_VALUES = new Map(Object.entries({ void: [''], pointer: [' 0'], bool: [' 1', ' 0'] }));

export const combining: CombiningSyntax = {
  canCopy: ({ node, body }) =>
    !node.hasError && body.descendantsOfType(['labeled_statement', 'preproc_def', 'preproc_call']).length === 0,
  // It includes nothing: a program may define a name of stdlib.h, or a macro that must come before every header.
  chooser(_, name) {
    const read = `const char *text = getenv("EXGEN_MUTANT"); number = 0; while (text && *text) number = 10 * number + *text++ - '0';`;
    const text = `#ifndef ${name}_defined\n#define ${name}_defined\nchar *getenv(const char *);\nstatic int ${name}(void) { static int number = -1; if (number < 0) { ${read} } return number; }\n#endif\n`;
    return [{ start: 0, end: 0, text }];
  },
  // The original comes first, so that in C++ it decides a deduced type of result.
  select: (name, original, copies) =>
    `{ switch (${name}()) {\ndefault: ${original} break;\n${copies.map(([number, body]) => `case ${number}: ${body} break;\n`).join('')}} }`,
};

export const mutation: MutationSyntax = {
  slips,
  combining,
  isExempt(node) {
    const call = node.type === 'expression_statement' ? node.firstNamedChild : node;
    if (call?.type === 'call_expression')
      return HOUSEKEEPING.includes(calleeName(call)) || field(call, 'arguments')?.firstNamedChild?.text === 'stderr';
    if (node.type === 'if_statement') return guardsAllocation(node);
    const isDiscarded = node.type === 'expression_statement' && call?.type === 'cast_expression';
    return isDiscarded || isField(node, 'array_declarator', 'size');
  },
  emptyStatement: '{}',
  isNeeded: ({ type, parent }) => type === 'break_statement' && parent?.type === 'case_statement',
  otherCall: (node) => (TIDYING.includes(calleeName(node)) ? field(node, 'arguments')?.text : undefined),
  otherResult(value) {
    const type = resultType(closest(value, ['function_definition']));
    if (type === 'pointer') return '0';
    return type === 'bool' ? `!(${value.text})` : `(${value.text}) + 1`;
  },
  // The old body stays behind the return, or -Werror would refuse its unused parameters and helpers.
  guts({ node, body }) {
    const [first, ...others] = withoutComments(body);
    if (!first || (others.length === 0 && /^return (0|false|true|NULL);$/.test(first.text))) return [];
    const type = resultType(node);
    const values = EMPTY_VALUES.get(type) ?? [` (${type}){0}`];
    const gap =
      first.startPosition.row === body.startPosition.row ? ' ' : `\n${' '.repeat(first.startPosition.column)}`;
    return values.map((value) => ({ start: first.startIndex, end: first.startIndex, text: `return${value};${gap}` }));
  },
};

function resultType(definition: Node | undefined): string {
  return field(definition, 'declarator')?.type === 'pointer_declarator'
    ? 'pointer'
    : (field(definition, 'type')?.text ?? '');
}

/** A test cannot make `malloc` fail. */
function guardsAllocation(statement: Node): boolean {
  const [before, condition] = [statement.previousNamedSibling, field(statement, 'condition')];
  const allocates = before?.descendantsOfType('call_expression').some((call) => ALLOCATORS.includes(calleeName(call)));
  const operator = condition && field(unwrap(condition), 'operator')?.type;
  return Boolean(allocates) && before?.type !== 'if_statement' && (operator === '!' || operator === '==');
}
