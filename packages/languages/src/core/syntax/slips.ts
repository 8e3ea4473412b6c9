// The mistakes that students make most. Many give an equivalent program, so they count only with a witness.
import type { Node } from 'web-tree-sitter';
import { CALLS } from './construct-finders.ts';
import { replace } from './edits.ts';
import { callArguments, calleeName, closest, field, isName, unwrap, walk, withoutComments } from './nodes.ts';
import type { Edit, FunctionDefinition, LanguageSyntax, Slip, SlipKind, SlipSyntax } from './syntax.ts';

const LOOPS = /^(for|while|do|for_in|enhanced_for)_statement$/;
const BRANCHES = /^(if_statement|elif_clause)$/;
const COMPARISONS: Record<string, string[]> = {
  ...{ '==': ['<=', '>='], '===': ['<=', '>='], '!=': ['<', '>'], '!==': ['<', '>'] },
  ...{ '<': ['>', '!='], '>': ['<', '!='], '<=': ['==', '>='], '>=': ['==', '<='] },
};
const LENGTHS = /^(len|size|length|strlen)$/;
const EXTREMES =
  /^-?(float\(.-?inf.\)|math\.inf|Infinity|\w+\.(MIN|MAX)_\w+|\w+\.\w+_INFINITY|[A-Z]+_(MIN|MAX)|\w+\[0\]|\w+\.get\(0\)|(?<=-)\d{2,})$/;

/** The slips at one node of the tree. `condition` is its own, if it has one. */
export function slipsAt(node: Node, condition: Node | undefined, { mutation }: LanguageSyntax): Slip[] {
  const syntax = mutation.slips;
  const each = (kind: SlipKind, target: Node | undefined, texts: string[]): Slip[] =>
    target ? texts.map((text) => [kind, replace(target, text)]) : [];
  const operator = node.children.find(({ isNamed }) => !isNamed);
  const [left, right] = withoutComments(node);
  const isBinary = /^(binary|boolean|comparison)_/.test(node.type) && node.childCount === 3 && left && right;
  const iterated =
    /^for_in|^enhanced_for|^for_statement/.test(node.type) && (field(node, 'right') ?? field(node, 'value'));
  const value = /^(assignment|variable_declarator|init_declarator)$/.test(node.type) && node.lastNamedChild;
  return [
    ...(condition && !LOOPS.test(node.type) ? each('dropped-case', condition, [syntax.never, syntax.always]) : []),
    ...(isBinary && /^(and|or|&&|\|\|)$/.test(operator?.type ?? '')
      ? each('dropped-case', node, [left.text, right.text])
      : []),
    ...(isBinary ? each('comparison', operator, COMPARISONS[operator?.type ?? ''] ?? []) : []),
    ...(isBinary && /^(-|\/\/?|%)$/.test(operator?.type ?? '')
      ? each('arguments', node, [`${bracketed(right)} ${operator?.text} ${bracketed(left)}`])
      : []),
    ...(isBinary && /^[-+]$/.test(operator?.type ?? '') && ![left, right].some(isText)
      ? each('dropped-term', node, operator?.type === '+' ? [left.text, right.text] : [left.text])
      : []),
    ...(/assignment/.test(node.type) && /^[+*]=$/.test(operator?.type ?? '')
      ? each('dropped-term', operator, ['='])
      : []),
    ...(isLength(node) || isIndex(node) ? each('off-by-one', node, offByOne(node)) : []),
    ...(isSmallInteger(node) && !isIndex(node) ? each('off-by-one', node, offByOne(node).slice(0, 1)) : []),
    ...(iterated ? each('skipped-item', iterated, syntax.withoutEnds?.(iterated) ?? []) : []),
    ...(value && EXTREMES.test(value.text) ? each('initial-value', value, ['0']) : []),
    ...(node.type === 'continue_statement' ? each('early-exit', node, [node.text.replace('continue', 'break')]) : []),
    ...(node.type === 'break_statement' && !closest(node, ['switch_block', 'switch_body', 'case_statement'])
      ? each('dropped-case', node, [node.text.replace('break', 'continue')])
      : []),
    // What is returned when no loop or branch before it has returned.
    ...(/^(return|raise|throw)_statement$/.test(node.type) &&
    /^(if|for\w*|while|enhanced_for)_statement$/.test(node.previousNamedSibling?.type ?? '')
      ? each('unreached', node, [`${syntax.trap}; ${node.text}`])
      : []),
    ...swappedArguments(node),
    ...inBlocks(node, syntax),
    ...syntax.others(node),
  ];
}

/** Each use of a variable, with one of the two that were named last before it. */
export function wrongVariables({ node, body }: FunctionDefinition, { names, mutation }: LanguageSyntax): Slip[] {
  const bindings = names.bindings(node).filter((name) => name.startIndex > (field(node, 'name')?.startIndex ?? -1));
  const declarations = new Set(bindings.map(({ id }) => id));
  const own = new Set(bindings.map(({ text }) => text)).difference(new Set(['self', 'cls', '_']));
  let recent: string[] = [];
  return [...walk(node, (each) => !mutation.isExempt(each)).filter(isName)].flatMap((name): Slip[] => {
    if (!own.has(name.text) || names.isMember(name)) return [];
    const others = recent.filter((text) => text !== name.text);
    recent = [name.text, ...others].slice(0, 3);
    const isUse = !declarations.has(name.id) && name.startIndex >= body.startIndex;
    return isUse ? others.slice(0, 2).map((text) => ['variable', replace(name, text)]) : [];
  });
}

/** One less, and one more. */
export function offByOne(node: Node): string[] {
  if (isSmallInteger(node))
    return [-1, 1].map((step) => Number(node.text) + step).map((to) => (to < 0 ? `(${to})` : `${to}`));
  const isAlone = /^(argument_list|arguments|subscript\w*|array_access|slice)$/.test(node.parent?.type ?? '');
  return ['-', '+'].map((sign) => (isAlone ? `${node.text} ${sign} 1` : `(${node.text} ${sign} 1)`));
}

function isSmallInteger({ type, text }: Node): boolean {
  return /^(integer|number|number_literal|decimal_integer_literal)$/.test(type) && /^(0|[1-9]\d{0,3})$/.test(text);
}

/** Or a sum that has one, and so is one. */
function isText({ text }: Node): boolean {
  return /["'`]/.test(text.replace(/\[[^\]]*\]/g, ''));
}

function isLength(node: Node): boolean {
  const member = field(node, 'property') ?? field(node, 'field');
  return CALLS.includes(node.type) ? LENGTHS.test(calleeName(node)) : member?.text === 'length';
}

function isIndex(node: Node): boolean {
  const { parent, type } = node;
  if (type === 'slice' || type.includes('string')) return false;
  return parent?.type === 'slice' || (field(parent, 'index') ?? field(parent, 'subscript'))?.id === node.id;
}

function bracketed(node: Node): string {
  return /^(binary|boolean|comparison|unary|conditional|ternary)_/.test(node.type) ? `(${node.text})` : node.text;
}

function swappedArguments(node: Node): Slip[] {
  const args = CALLS.includes(node.type) ? callArguments(node).filter(({ type }) => !/keyword|string/.test(type)) : [];
  const [first, second] = args.slice(-2);
  if (!first || !second || first.text === second.text) return [];
  const between = node.text.slice(first.endIndex - node.startIndex, second.startIndex - node.startIndex);
  return [['arguments', { start: first.startIndex, end: second.endIndex, text: second.text + between + first.text }]];
}

/** A trap at the start of each branch, and a `break` at the end of each loop and of each branch in one. */
function inBlocks(node: Node, { trap, insert = insertBraced }: SlipSyntax): Slip[] {
  const isLoop = LOOPS.test(node.type);
  const other = field(node, 'alternative');
  const blocks = [
    (isLoop || /^(except|catch|else)_clause$/.test(node.type)) && (field(node, 'body') ?? node.lastNamedChild),
    BRANCHES.test(node.type) && field(node, 'consequence'),
    BRANCHES.test(node.type) && !other?.type.endsWith('_clause') && other,
  ].filter((block): block is Node => !!block && block.type !== 'if_statement');
  const isInLoop =
    isLoop ||
    !!closest(
      node,
      ['for', 'while', 'for_in', 'enhanced_for'].map((name) => `${name}_statement`),
    );
  return blocks.flatMap((block): Slip[] => {
    const last = (/block|compound/.test(block.type) ? withoutComments(block).at(-1) : block)?.type ?? '';
    const leaves = /^(return|break|continue|raise|throw)_/.test(last);
    const start = insert(block, trap, 'start');
    const end = isInLoop && !leaves ? insert(block, 'break', 'end') : undefined;
    return [...(start ? [['unreached', start] as Slip] : []), ...(end ? [['early-exit', end] as Slip] : [])];
  });
}

function insertBraced(block: Node, statement: string, place: 'start' | 'end'): Edit {
  if (!block.text.startsWith('{'))
    return replace(block, place === 'start' ? `{ ${statement}; ${block.text} }` : `{ ${block.text} ${statement}; }`);
  const at = place === 'start' ? (withoutComments(block)[0]?.startIndex ?? block.endIndex - 1) : block.endIndex - 1;
  return { start: at, end: at, text: `${statement}; ` };
}

/** A call by another name, for each entry of the table that has its own. */
export function renamedCalls(call: Node, table: Record<string, string[]>): Slip[] {
  const name = calleeName(call);
  const callee = field(call, 'function') ?? field(call, 'name');
  if (!callee || !Object.hasOwn(table, name)) return [];
  const span = { start: callee.endIndex - name.length, end: callee.endIndex };
  return (table[name] ?? []).map((text) => ['library-call', { ...span, text }]);
}

/** A division of whole numbers where the solution converts first, in a language that does not do so itself. */
export function integerDivision(node: Node): Slip[] {
  const isCast = node.type === 'cast_expression' && /^(double|float|long)$/.test(field(node, 'type')?.text ?? '');
  if (isCast) return [['division', replace(node, field(node, 'value')?.text ?? '')]];
  const whole = /^(\d+)\.0*[fd]?$/.exec(node.childCount === 0 ? node.text : '')?.[1];
  return whole && unwrap(node.parent ?? node).type === 'binary_expression' ? [['division', replace(node, whole)]] : [];
}
