// Shapes that a collection may have to keep as a whole.
import { allTerms, type Term } from '@exgen/languages';
import { elementsOf, measure, textOf } from '../inputs/vary.ts';

export const OPERATOR = /^[-+*/%^]$/;

export function widthsOf(term: Term): number[] {
  return 'items' in term ? term.items.flatMap((row) => (row.kind === 'number' ? [] : (measure(row) ?? []))) : [];
}

/** The tag and the fields of a record such as `{ kind: "add", left, right }`. */
export function variantOf(term: Term): string | undefined {
  const fields = term.kind === 'map' ? term.entries.map(([key, value]) => ({ name: textOf(key), value })) : [];
  const tag = fields.find(({ name, value }) => /^(?:kind|type)$/.test(name) && value.kind === 'text');
  return tag && [textOf(tag.value), ...fields.map(({ name }) => name).sort()].join();
}

/** Probabilities, also as the rows or the columns of a matrix. */
export function addsUpToOne(term: Term): boolean {
  const numbersOf = (list: Term): number[] => elementsOf(list).map((parts) => measure(parts.at(-1) as Term) ?? NaN);
  const isOne = (values: number[]): boolean =>
    values.length > 1 &&
    values.every((each) => each >= 0) &&
    Math.abs(values.reduce((sum, each) => sum + each) - 1) < 1e-9;
  const rows =
    'items' in term && term.items.every((row) => 'items' in row) ? term.items.map(numbersOf) : [numbersOf(term)];
  const columns = (rows[0] ?? []).map((_, at) => rows.map((row) => row[at] ?? NaN));
  const hasDecimals = allTerms(term).some((each) => each.kind === 'number' && (each.isFloat || each.value % 1 !== 0));
  return hasDecimals && (rows.every(isOne) || columns.every(isOne));
}

/** What keeps a list of tokens well formed, whether its operators stand before, between or after their operands. */
export function expressionTraits(tokens: readonly Term[]): string[] {
  const texts = tokens.map((token) => (token.kind === 'text' ? token.value : '0'));
  const kinds = ['^', ...texts.map((text) => (/^[()]$/.test(text) ? text : OPERATOR.test(text) ? '+' : '0')), '$'];
  let operands = 0;
  const depths = kinds.map((kind) => (operands += Number(kind === '0') - Number(kind === '+')));
  const isPostfix = kinds.at(-2) === '+';
  return [
    ...namesOf({
      unbalanced: operands !== 1 || !isBalanced(texts.filter((text) => /^[()]$/.test(text))),
      'operator-early': isPostfix && depths.slice(1).some((depth) => depth < 1),
    }),
    ...(isPostfix
      ? ['postfix']
      : tokens.length === 1
        ? []
        : kinds.slice(1).map((kind, at) => `tokens:${kinds[at]}${kind}`)),
  ];
}

export function isBalanced(brackets: readonly string[]): boolean {
  let depth = 0;
  return brackets.every((bracket) => (depth += '([{'.includes(bracket) ? 1 : -1) >= 0) && depth === 0;
}

export function namesOf(traits: Record<string, boolean>): string[] {
  return Object.keys(traits).filter((name) => traits[name]);
}
