import type { Outline, Token } from '@exgen/languages';
import type { Constants } from '../inputs/material.ts';
import type { Subject } from './statement.ts';

const MOST_NUMBERS = 24;
const COMPARISON = '(?:[<>]=?|[=!]==?)';
const DIGITS =
  /% 10(?: |$)|divmod \( \w+ , 10 \)|(?:in|,) str \( \w+ \)|str \( \w+ \) \[|(?:\.\.\. String|(?:Integer|Long) \. toString|String \. valueOf) \( \w+ \)|(?:String \( \w+ \)|toString \( \)) \. split/;
const REPETITION = /(?:^| )(?:for|while|range|reduce|repeat|\*\*|pow|<<)(?: |$)/;
const PLACEHOLDER = /%[-\d.]*l*[a-z]|\$?\{[^}]*\}|\\[nt]/;

/** What the solution's source shows of the inputs that it was written for. */
export class SolutionFacts {
  readonly constants: Constants;
  /** It has no loop, power or recursion, so a large number costs no more than a small one. */
  readonly isFormula: boolean;
  /** The lines that branch, by function, with one space between their tokens. */
  readonly #conditions = new Map<string, string[]>();

  constructor(sources: readonly Outline[]) {
    const lines = sources.flatMap((source) => {
      const code = source.tokens.filter(({ kind }) => kind !== 'comment');
      return [...Map.groupBy(code, ({ line }) => line)].map(([line, tokens]) => ({
        tokens,
        text: tokens.map(({ text }) => text).join(' '),
        owner: source.functions.find((each) => each.line <= line && line <= each.endLine),
      }));
    });
    for (const { text, owner } of lines.filter(({ text }) => /(?:^| )(?:if|elif|\?|case) /.test(text))) {
      // A constructor is called by the name of its class.
      const names = owner?.isSpecial ? owner.qualifiedName.split('.') : [owner?.name ?? ''];
      for (const name of names) this.#conditions.getOrInsert(name, []).push(text);
    }
    const recurs = ({ text, owner }: (typeof lines)[number], line: number): boolean =>
      !!owner && line > owner.line && text.includes(` ${owner.name} (`);
    this.isFormula = !lines.some((each) => REPETITION.test(each.text) || recurs(each, each.tokens[0]?.line ?? 0));
    const compares = ({ text }: (typeof lines)[number]): number =>
      Number(new RegExp(` ${COMPARISON} |case |min|max`).test(text));
    const literals = lines
      .toSorted((a, b) => compares(b) - compares(a))
      .flatMap(({ tokens }) => tokens.flatMap(readLiteral));
    this.constants = {
      numbers: [...new Set(literals.filter((each) => typeof each === 'number'))].slice(0, MOST_NUMBERS),
      texts: [...new Set(literals.filter((each) => typeof each === 'string'))],
      divisors: [
        ...new Set(lines.flatMap(({ text }) => text.match(/(?<= % |divmod \( \w+ , )[1-9]\d*\b/g) ?? []).map(Number)),
      ],
      readsDigits: lines.some(({ text }) => DIGITS.test(text)),
    };
  }

  /** The numbers with which a branch compares this parameter, each with the next one on the other side. */
  numbersTreated({ functionName, parameterName }: Subject): number[] {
    const number = String.raw`((?:- )?\d+(?:\.\d+)?)`;
    const pattern = new RegExp(`(?<![\\w.] |[-+*/%] )${parameterName} (${COMPARISON}) ${number}(?! [-+*/%])`, 'g');
    const matches = (this.#conditions.get(functionName) ?? []).flatMap((text) => [
      ...text.replace(/\b(?:if|elif|and|or|not) /g, '').matchAll(pattern),
    ]);
    return matches.flatMap(([, operator = '', digits = '']) => {
      const value = Number(digits.replace(' ', ''));
      const other = { '<': -1, '>=': -1, '>': 1, '<=': 1 }[operator];
      return other ? [value, value + other] : [value];
    });
  }

  treatsEmpty({ functionName, parameterName: name }: Subject): boolean {
    const length = `(?:len \\( ${name} \\)|${name} \\. (?:length|size)(?: \\( \\))?)`;
    const pattern = new RegExp(
      `(?:not|!) ${name}(?! [[(]| \\. (?!length))|${length} (?:===? 0|< [12]|<= [01]|> 0)\\b|${name} \\. isEmpty|${name} ===? (?:""|''|\\[ \\])`,
    );
    return !!name && (this.#conditions.get(functionName) ?? []).some((text) => pattern.test(text));
  }

  /** The pieces of its strings that are words for a reader. */
  messages(): string[] {
    return this.constants.texts
      .flatMap((text) => text.split(PLACEHOLDER).map((piece) => piece.trim()))
      .filter((piece) => /\p{L}{3}/u.test(piece));
  }
}

function readLiteral({ kind, text }: Token, at: number, tokens: readonly Token[]): (number | string)[] {
  if (kind !== 'literal') return [];
  const quoted = /^\w{0,2}(["'`])(.*)\1$/s.exec(text)?.[2];
  if (quoted !== undefined) return [quoted === String.raw`\t` ? '\t' : quoted];
  const value = Number(text.replaceAll('_', '').replace(/(?<!^0x.*)[lfdun]+$/i, ''));
  const isNegated = tokens[at - 1]?.text === '-' && tokens[at - 2]?.kind === 'syntax';
  return Number.isFinite(value) && Math.abs(value) < 2 ** 31 ? [isNegated ? -value : value] : [];
}
