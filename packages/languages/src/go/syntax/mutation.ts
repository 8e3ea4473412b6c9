import type { Node } from 'web-tree-sitter';
import { otherLiteral, otherNumber } from '../../core/syntax/edits.ts';
import { callArguments, calleeName, closest, field, withoutComments } from '../../core/syntax/nodes.ts';
import type { CombiningSyntax, MutationSyntax } from '../../core/syntax/syntax.ts';

const FUNCTIONS = ['function_declaration', 'method_declaration', 'func_literal'];
/** The wording of an error, logging, and what no assertion can see. */
const UNSEEN = /^(errors\.New|fmt\.Errorf|log\.\w+|println|.*\.(Grow|R?Lock|R?Unlock|Close|Stop|Seed))$/;
const TIDYING = /^(strings\.(Trim\w*|ToLower|ToUpper|Replace\w*)|unicode\.To\w+|math\.(Abs|Round|Floor|Ceil))$/;
const OPPOSITES = new Map(Object.entries({ min: 'max', max: 'min', 'math.Min': 'math.Max', 'math.Max': 'math.Min' }));
const NUMBER = /^(u?int\d*|float\d+|byte|rune)$/;

const combining: CombiningSyntax = {
  // In a block of its own, `n, err := f()` would hide a named result, which a bare return or a deferred call needs.
  canCopy: ({ node, body }) =>
    body.descendantsOfType('labeled_statement').length === 0 &&
    !(hasNamedResults(node) && /,.*:=/.test(body.text) && /\bdefer\b|\breturn\s*$/m.test(body.text)),
  chooser(root, name) {
    const at = root.namedChildren.find(({ type }) => type === 'package_clause')?.endIndex ?? 0;
    const read = `\nvar ${name}, _ = exgenStrconv.Atoi(exgenOs.Getenv("EXGEN_MUTANT"))\n`;
    return [
      { start: at, end: at, text: '; import exgenOs "os"; import exgenStrconv "strconv"' },
      { start: root.endIndex, end: root.endIndex, text: read },
    ];
  },
  select: (name, original, copies) =>
    `{ switch ${name} {\ndefault: ${original}\n${copies.map(([number, body]) => `case ${number}: ${body}\n`).join('')}} }`,
};

export const mutation: MutationSyntax = {
  slips: {
    never: 'false',
    always: 'true',
    trap: 'panic(0)',
    returning: ({ body }, code) => ({ start: body.startIndex + 1, end: body.startIndex + 1, text: ` return ${code};` }),
    others: () => [],
  },
  combining,
  isExempt(node) {
    const call = node.type === 'expression_statement' ? node.firstNamedChild : node;
    if (call?.type === 'call_expression' && UNSEEN.test(field(call, 'function')?.text ?? '')) return true;
    if (node.type === 'argument_list') return calleeName(node.parent) === 'panic';
    const isType = node.type.endsWith('_type') || (node.type === 'const_spec' && /\biota\b/.test(node.text));
    return isType || isCapacity(node) || isBesideFailure(node);
  },
  condition(node) {
    const head = node.type === 'for_statement' ? node.firstNamedChild : undefined;
    if (head?.type === 'for_clause') return field(head, 'condition');
    return head && head.type !== 'block' && head.type !== 'range_clause' ? head : undefined;
  },
  otherConstant,
  emptyStatement: '',
  // Without its last panic a function lacks a return. A `break` in a switch mostly changes nothing.
  isNeeded: (node) =>
    node.parent?.type === 'for_clause' ||
    /^_\s*=/.test(node.text) ||
    (calleeName(node.firstNamedChild) === 'panic' && !isInPlainIf(node)) ||
    (node.text === 'break' &&
      !closest(node, ['for_statement', 'expression_case', 'default_case'])?.type.startsWith('for')),
  otherCall(call) {
    const callee = field(call, 'function')?.text ?? '';
    if (OPPOSITES.has(callee)) return `${OPPOSITES.get(callee)}${field(call, 'arguments')?.text}`;
    return TIDYING.test(callee) ? `(${callArguments(call)[0]?.text})` : undefined;
  },
  otherResult(list) {
    const [values, types] = [withoutComments(list), resultTypes(closest(list, FUNCTIONS))];
    const [first, ...rest] = values;
    if (!first || values.length !== types.length || types[0] === undefined) return undefined;
    // A failure becomes a success.
    if (types.at(-1) === 'error' && values.at(-1)?.text !== 'nil')
      return [...values.slice(0, -1).map(({ text }) => text), 'nil'].join(', ');
    if (otherConstant(first) !== undefined || isBesideFailure(first)) return undefined;
    const other =
      types[0] === 'bool' ? `!(${first.text})` : NUMBER.test(types[0]) ? `(${first.text}) + 1` : zeroOf(types[0]);
    return [other, ...rest.map(({ text }) => text)].join(', ');
  },
  // The old body stays behind the return, or its imports would be unused.
  guts({ name, node, body }) {
    // A new, empty object may well be the zero value.
    if (/^[Nn]ew/.test(name) && field(node, 'parameters')?.namedChildCount === 0) return [];
    const list = withoutComments(body)[0];
    const first = list?.type === 'statement_list' ? withoutComments(list)[0] : list;
    const types = resultTypes(node);
    if (!first || /^return( (0|false|true|nil|""),?)*$/.test(first.text)) return [];
    const results = [types.map(zeroOf).join(', '), ...(`${types}` === 'bool' ? ['true'] : [])];
    const gap = first.startPosition.row === body.startPosition.row ? '; ' : '\n\t';
    return results.map((result) => ({
      start: first.startIndex,
      end: first.startIndex,
      text: `return ${result}`.trim() + gap,
    }));
  },
};

function otherConstant(node: Node): string | undefined {
  if (node.type === 'int_literal' || node.type === 'float_literal') return otherNumber(node.text);
  if (node.type === 'rune_literal') return node.text === "'x'" ? "'y'" : "'x'";
  if (node.type.endsWith('string_literal')) return node.text.length > 2 ? '""' : '"x"';
  // The value that a set has for each of its keys is often never read.
  return /^\w+\[.*\] = true$/.test(node.parent?.parent?.text ?? '') ? undefined : otherLiteral(node);
}

function resultTypes(definition: Node | undefined): string[] {
  const result = field(definition, 'result');
  if (result?.type !== 'parameter_list') return result ? [result.text] : [];
  return withoutComments(result).flatMap((each) =>
    Array<string>(Math.max(1, each.childrenForFieldName('name').length)).fill(field(each, 'type')?.text ?? ''),
  );
}

function hasNamedResults(definition: Node): boolean {
  return withoutComments(field(definition, 'result')).some(
    (each) => each.type === 'parameter_declaration' && field(each, 'name'),
  );
}

function zeroOf(type: string): string {
  if (NUMBER.test(type)) return '0';
  if (/^(\*|\[\]|map\[|func\b|(<-)?chan\b|error$|any$)/.test(type)) return 'nil';
  return type === 'bool' ? 'false' : type === 'string' ? '""' : `*new(${type})`;
}

/** Of `make`. It only saves time. */
function isCapacity(node: Node): boolean {
  const call = node.parent?.type === 'argument_list' ? node.parent.parent : undefined;
  if (calleeName(call) !== 'make') return false;
  const [type, second, third] = callArguments(call);
  return node.id === (type?.type === 'slice_type' ? third : second)?.id;
}

/** A result that comes with an error, or with a false `ok`, means nothing. */
function isBesideFailure(node: Node): boolean {
  const list = node.parent;
  if (list?.type !== 'expression_list' || list.parent?.type !== 'return_statement') return false;
  const last = withoutComments(list).at(-1);
  if (!last || last.id === node.id) return false;
  return last.text === 'false' || (resultTypes(closest(list, FUNCTIONS)).at(-1) === 'error' && last.text !== 'nil');
}

function isInPlainIf(statement: Node): boolean {
  const owner = closest(statement, ['block', 'expression_case', 'default_case', 'type_case'])?.parent;
  return owner?.type === 'if_statement' && !field(owner, 'alternative');
}
