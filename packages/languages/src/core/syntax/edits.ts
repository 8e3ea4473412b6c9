import type { Node } from 'web-tree-sitter';
import { callArguments, calleeName, callReceiver, closest, field, withoutComments } from './nodes.ts';
import type { Edit, FunctionDefinition, Span } from './syntax.ts';

const TIDYING = ['trim', 'toLowerCase', 'toUpperCase', 'replace', 'replaceAll', 'reverse', 'filter'];

export function nodeSpan(node: Node): Span {
  return { start: node.startIndex, end: node.endIndex };
}

export function isWithin(inner: Span, outer: Span): boolean {
  return inner.start >= outer.start && inner.end <= outer.end;
}

export function replace({ startIndex, endIndex }: Node, text: string): Edit {
  return { start: startIndex, end: endIndex, text };
}

/** The edits must not overlap. */
export function applyEdits(text: string, edits: readonly Edit[]): string {
  return edits
    .toSorted((a, b) => b.start - a.start)
    .reduce((result, edit) => result.slice(0, edit.start) + edit.text + result.slice(edit.end), text);
}

/**
 * A small whole number grows by one. Others are halved, since one more would be lost in rounding. Other bases and
 * exponents are left alone.
 */
export function otherNumber(text: string): string | undefined {
  const [, whole, fraction = '', suffix = ''] = /^(-?(?:0|[1-9][\d_]*))(\.\d*)?([fdlun]{0,3})$/i.exec(text) ?? [];
  if (whole === undefined) return undefined;
  const digits = whole.replaceAll('_', '');
  if (!fraction) return `${digits.length > 3 ? BigInt(digits) / 2n : BigInt(digits) + 1n}${suffix}`;
  const half = Number(`${digits}${fraction}`) / 2 || 1;
  return `${Number.isInteger(half) ? half.toFixed(1) : half}${suffix}`;
}

/** For the literals of the languages with braces. */
export function otherLiteral({ type, text }: Node): string | undefined {
  if (type === 'true' || type === 'false') return `${type === 'false'}`;
  if (/^char(acter)?_literal$/.test(type)) return text === "'x'" ? "'y'" : "'x'";
  if (/^(number|decimal_)/.test(type)) return otherNumber(text);
  const quote = /^(string|string_literal|template_string)$/.test(type) ? text.at(-1) : undefined;
  return quote && `${quote}${text.length > 2 ? '' : 'x'}${quote}`;
}

/** What a function returns itself, and not the functions in it. */
export function returnedValues({ node, body }: FunctionDefinition, functionTypes: string[]): Node[] {
  const statements = body.descendantsOfType('return_statement');
  return statements.filter((each) => closest(each, functionTypes)?.id === node.id).flatMap(withoutComments);
}

/** A body between braces with one statement, or none. */
export function bracedBody({ node, body }: FunctionDefinition, statement: string): Edit {
  if (body.startPosition.row === body.endPosition.row) return replace(body, statement ? `{ ${statement} }` : '{}');
  const outer = /[ \t]*(?=\}$)/.exec(body.text.slice(-80))?.[0] ?? '';
  const inner = ' '.repeat(withoutComments(body)[0]?.startPosition.column ?? node.startPosition.column);
  return replace(body, `{\n${statement && `${inner}${statement}\n`}${outer}}`);
}

interface MethodTable {
  /** Beside the common ones. Without these, the value is of the same type, but not tidied. */
  tidying: string[];
  /** The same, among the functions of `Math`. */
  rounding: string[];
  opposites: Record<string, string>;
}

/** A call of a method without its effect, or with the opposite one. One whose value is not used is left to removal. */
export function otherMethodCall({ tidying, rounding, opposites }: MethodTable): (call: Node) => string | undefined {
  const opposite = new Map(Object.entries({ min: 'max', max: 'min', ...opposites }));
  return (call) => {
    const [name, receiver] = [calleeName(call), callReceiver(call)?.text];
    if (!receiver || call.parent?.type === 'expression_statement') return undefined;
    if (opposite.has(name)) return `${receiver}.${opposite.get(name)}${field(call, 'arguments')?.text}`;
    if (receiver === 'Math') return rounding.includes(name) ? `(${callArguments(call)[0]?.text})` : undefined;
    return TIDYING.includes(name) || tidying.includes(name) ? receiver : undefined;
  };
}
