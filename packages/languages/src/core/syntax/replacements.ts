import { type Edit, type FunctionDefinition, replace, withoutComments } from './nodes.ts';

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

/** For a literal between double or single quotes, or backticks. */
export function otherText(text: string): string {
  const quote = text.at(-1) ?? '"';
  return `${quote}${text.length > 2 ? '' : 'x'}${quote}`;
}

export function otherCharacter(text: string): string {
  return text === "'x'" ? "'y'" : "'x'";
}

/** A body between braces with one statement, or none. */
export function bracedBody({ node, body }: FunctionDefinition, statement: string): Edit {
  if (body.startPosition.row === body.endPosition.row) return replace(body, statement ? `{ ${statement} }` : '{}');
  const outer = /[ \t]*(?=\}$)/.exec(body.text.slice(-80))?.[0] ?? '';
  const inner = ' '.repeat(withoutComments(body)[0]?.startPosition.column ?? node.startPosition.column);
  return replace(body, `{\n${statement && `${inner}${statement}\n`}${outer}}`);
}
