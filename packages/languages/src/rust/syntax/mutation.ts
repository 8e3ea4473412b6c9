import { bracedBody, otherNumber } from '../../core/syntax/edits.ts';
import { calleeName, callReceiver, field, isField, withoutComments } from '../../core/syntax/nodes.ts';
import type { CombiningSyntax, MutationSyntax } from '../../core/syntax/syntax.ts';
import { isForTests } from './names.ts';

const DECLARES =
  /_type$|^(use_declaration|(inner_)?attribute_item|type_(parameters|arguments)|enum_item|macro_definition)$/;
const UNSEEN_MACROS = /^(panic|unreachable|todo|unimplemented|(debug_)?assert\w*|eprint(ln)?|dbg|anyhow|bail)$/;
/** Their arguments are the wording of an error, or only save time. */
const UNSEEN_ARGUMENTS = /^(expect|expect_err|context|with_capacity)$/;
const HOUSEKEEPING = /^(reserve|shrink_to_fit|flush|drop)$/;
const TIDYING =
  /^(rev|trim\w*|filter|skip|take|take_while|skip_while|abs|round|floor|ceil|to_(ascii_)?(lower|upper)case|replace)$/;
const PAIRS = [
  'min max',
  'any all',
  'first last',
  'is_some is_none',
  'is_ok is_err',
  'min_by_key max_by_key',
  'min_by max_by',
  'starts_with ends_with',
  'sum product',
];
const OPPOSITES = new Map(
  PAIRS.map((pair) => pair.split(' ') as [string, string]).flatMap(([a, b]) => [
    [a, b],
    [b, a],
  ]),
);
const EFFECTS =
  /^(call|assignment|break|continue|return|try)_expression$|^(compound_assignment_expr|macro_invocation)$/;

const combining: CombiningSyntax = {
  // Two closures or iterators never have one type, and a const fn cannot read a variable.
  canCopy: ({ node }) =>
    !/\bimpl\b/.test(field(node, 'return_type')?.text ?? '') &&
    !node.namedChildren.some(({ type, text }) => type === 'function_modifiers' && text.includes('const')),
  // The name is a macro's, which unlike a function is seen in the modules below it.
  chooser(root, name) {
    const at =
      root.namedChildren.find(({ type, text }) => type !== 'inner_attribute_item' && !/^\/[/*]!|^\/\/(?!\/)/.test(text))
        ?.startIndex ?? 0;
    const read = '::std::env::var("EXGEN_MUTANT").map_or(0, |text| text.parse().unwrap_or(0))';
    const body = `static NUMBER: ::std::sync::OnceLock<u32> = ::std::sync::OnceLock::new(); *NUMBER.get_or_init(|| ${read})`;
    return [{ start: at, end: at, text: `macro_rules! ${name} { () => {{ ${body} }} }\n` }];
  },
  select: (name, original, copies) =>
    `{ match ${name}!() {\n${copies.map(([number, body]) => `${number} => ${body},\n`).join('')}_ => ${original} } }`,
};

export const mutation: MutationSyntax = {
  slips: {
    never: 'false',
    always: 'true',
    trap: 'if true { panic!() }',
    returning: (definition, code) => bracedBody(definition, `return ${code};`),
    others: () => [],
  },
  combining,
  isExempt(node) {
    if (node.type === 'function_item' || node.type === 'mod_item') return isForTests(node);
    if (node.type === 'token_tree') return UNSEEN_MACROS.test(field(node.parent, 'macro')?.text ?? '');
    if (node.type === 'arguments')
      return (
        UNSEEN_ARGUMENTS.test(calleeName(node.parent)) ||
        (/^(Err|ok_or(_else)?|map_err)$/.test(calleeName(node.parent)) && node.text.includes('"'))
      );
    if (node.type === 'expression_statement')
      return HOUSEKEEPING.test(calleeName(node.firstNamedChild)) || /^(debug_assert|eprint|dbg)/.test(node.text);
    return DECLARES.test(node.type) || isField(node, 'field_expression', 'field');
  },
  swaps: { '..=': '..', '..': '..=' },
  condition(node) {
    const condition = /^(if|while)_expression$|^match_pattern$/.test(node.type) ? field(node, 'condition') : undefined;
    return condition?.type.startsWith('let_') ? undefined : condition;
  },
  otherConstant({ type, text, parent }) {
    if (type === 'boolean_literal') return `${text === 'false'}`;
    if (type === 'char_literal') return text.replace(/'.*/s, text.endsWith("'x'") ? "'y'" : "'x'");
    if (type === 'string_literal') {
      // A format string must keep its places.
      const kept = parent?.type === 'token_tree' ? (text.match(/\{[^{}]*\}/g)?.join('') ?? '') : '';
      return text.startsWith('"') ? `"${text.length > 2 ? kept : 'x'}"` : undefined;
    }
    if (type !== 'integer_literal' && type !== 'float_literal') return undefined;
    const [, digits = '', suffix = ''] = /^(.*?)(_?[iuf](?:\d+|size))?$/.exec(text) ?? [];
    return otherNumber(digits)?.concat(suffix);
  },
  isNeeded: ({ firstNamedChild, text }) => !EFFECTS.test(firstNamedChild?.type ?? '') || !text.endsWith(';'),
  otherCall(call) {
    const [name, callee] = [calleeName(call), field(call, 'function')];
    if (callee?.type !== 'field_expression' || call.parent?.type === 'expression_statement') return undefined;
    if (OPPOSITES.has(name))
      return `${callee.text.slice(0, -name.length)}${OPPOSITES.get(name)}${field(call, 'arguments')?.text}`;
    return TIDYING.test(name) ? callReceiver(call)?.text : undefined;
  },
  otherResult: () => undefined,
  guts(definition) {
    // A new, empty object may well be the default one.
    if (definition.name === 'new' && field(definition.node, 'parameters')?.namedChildCount === 0) return [];
    const [first, ...others] = withoutComments(definition.body);
    if (
      !first ||
      (others.length === 0 && /^(0|false|true|None|Ok\(\(\)\)|\w+::(new|default)\(\)|Self( \{\})?)$/.test(first.text))
    )
      return [];
    const type = field(definition.node, 'return_type')?.text;
    return type === undefined
      ? [bracedBody(definition, '')]
      : emptyValues(type).map((value) => bracedBody(definition, `return ${value};`));
  },
};

function emptyValues(type: string): string[] {
  if (type === 'bool') return ['true', 'false'];
  if (/^([iu]\d+|[iu]size)$/.test(type)) return ['0'];
  if (/^Option\b/.test(type)) return ['None'];
  if (/^(\w+::)*Result\b/.test(type)) return ['Ok(Default::default())'];
  if (/^impl Iterator\b/.test(type)) return ['std::iter::empty()'];
  return /^(Self$|impl\b)/.test(type) ? [] : ['Default::default()'];
}
