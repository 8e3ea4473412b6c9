import { distance } from 'fastest-levenshtein';
import type { ResultClaim } from '../example.ts';
import { best, type CompareOptions, compare, fitsText, type Match } from './compare.ts';
import { leadingValue, type Value, wholeValue } from './value.ts';

export interface ClaimOptions extends CompareOptions {
  /** The solution's source has this text in quotes, so it is something that the solution can say. */
  isInSource(text: string): boolean;
}

/** What may follow a value without being part of it. */
export const REMARK =
  /^(?:[\s.!,;:)]*$|[.,;:]?\s*(?:\((?![\d\s.,]*\)\s*[*+/-])|#|\/\/|<-|(?:->|→|=>) [a-z]+(?!\w*\()|= \d+ ?[-+*/×^]|[←—–]|--|- (?!\d))|[.,;:]\s+(?![\d"'`[({-])|\s*\n(?![\s\d"'[({-])|\s+(?:because|since|as|and(?! \d)|but|which|so|for|with|in)\b)/i;
const LONGEST = 2000;

/** Compares a value with the words of a claim, which may go on after their value. */
export function matchValue(claim: ResultClaim, given: Value, options: ClaimOptions): Match {
  const text = claim.text.trim();
  const whole = wholeValue(text);
  const literally = given.kind === 'text' && squeeze(given.text) === squeeze(text);
  if (literally) return 'same';
  if (whole) return compare(whole, given, options);
  if (claim.form === 'bare' && /^\d+[.)] [a-z]/i.test(text)) return 'unread';
  // Numbers are written with separators and currencies, and lists without their brackets.
  const tidied = given.kind === 'number' ? text.replace(/(?<=\d),(?=\d{3}\b)|^[$€£]/g, '') : text;
  if ('items' in given && compare(wholeValue(`[${text}]`) ?? { kind: 'none' }, given, options) === 'same')
    return 'same';
  const { value, rest = '' } = leadingValue(tidied) ?? {};
  const first = value && value.kind !== 'any' ? compare(value, given, options) : 'unread';
  if (first === 'same' && given.kind !== 'text') return 'same';
  const isAllText = claim.form === 'exact' && given.kind === 'text' && value?.kind !== 'text';
  if (REMARK.test(rest) && first !== 'unread' && !isAllText) return first;
  if (given.kind === 'text') return matchWords(claim, given.text, options);
  const word = claim.form === 'exact' ? text : (text.split(/[\s,]/)[0] ?? '');
  return given.kind === 'object' ? compare({ kind: 'word', text: word }, given, options) : 'unread';
}

/** Compares what was printed with a claim. A language prints a value otherwise than people write it. */
export function matchPrinted(claim: ResultClaim, printed: string, options: ClaimOptions): Match {
  const [wanted, got] = [nonEmptyLines(claim.text), nonEmptyLines(printed)];
  if (fitsText(squeeze(claim.text), squeeze(printed))) return 'same';
  const value = wholeValue(printed);
  const asText = matchValue(claim, { kind: 'text', text: printed.replace(/\r?\n$/, '') }, options);
  const asValue = value && value.kind !== 'text' ? matchValue(claim, value, options) : 'unread';
  const withNewline = compare(wholeValue(claim.text) ?? { kind: 'none' }, { kind: 'text', text: printed }, options);
  if (withNewline === 'same' || squeeze(claim.text.replaceAll(',', ' ')) === squeeze(printed.replaceAll(',', ' ')))
    return 'same';
  if (wanted.length > 1 && wanted.length === got.length) {
    const lines = wanted.map((text, index) => matchPrinted({ ...claim, text }, got[index] ?? '', options));
    if (lines.every((match) => match === 'same')) return 'same';
    // Where the first line is the output itself, the others are no description of it.
    const differs = (text: string, index: number): boolean =>
      lines[index] !== 'same' &&
      matchPrinted({ ...claim, text, form: 'exact' }, got[index] ?? '', options) === 'differs';
    if (lines[0] === 'same' && claim.form === 'marked' && wanted.some(differs)) return 'differs';
  }
  // The words after an output of one line may go on for more.
  if (claim.form !== 'exact' && wanted.length > 1 && got.length === 1)
    return best(asValue, matchPrinted({ ...claim, text: wanted[0] ?? '' }, printed, options));
  if (
    claim.form !== 'exact' &&
    got.length > wanted.length &&
    got.some((line) => squeeze(line) === squeeze(wanted[0] ?? ''))
  )
    return 'unread';
  return value && asValue !== 'unread' && asText !== 'same' ? asValue : asText;
}

/** Words without quotes are the text itself, or a description of it. */
function matchWords({ text, form, isReturned }: ResultClaim, given: string, options: ClaimOptions): Match {
  const [words, got] = [squeeze(text).slice(0, LONGEST), squeeze(given).slice(0, LONGEST)];
  if (fitsText(words, got) || fitsNumbers(words, got, options)) return 'same';
  if (form === 'exact') {
    const isName =
      /^(?:str(?:ing)?|int|bool|list|[a-z]\w*(?:\(.*\)|\[.*\]|_\w+)|[a-z]|.*\{\w+\}.*)$/i.test(words) &&
      !options.isInSource(words) &&
      !/^[A-Z]$/.test(words);
    return isName && !(isReturned && words.length === got.length) ? 'unread' : 'differs';
  }
  if (got !== '' && words.startsWith(got) && REMARK.test(words.slice(got.length))) return 'same';
  const [head = ''] = words.split(/ \(| -+ | [—–#] |,? (?:because|since) /);
  const isTidied = form === 'bare' && head.replace(/\.$/, '').replace(/^./, (first) => first.toLowerCase()) === got;
  if (isTidied || (got.length > 2 && words.includes(got))) return 'unread';
  const isNear = distance(head.toLowerCase(), got.toLowerCase()) <= 0.4 * Math.max(head.length, got.length);
  return options.isInSource(head) || isNear ? 'differs' : 'unread';
}

/** The same text but for its numbers, which agree, and its sorts of quotes. */
function fitsNumbers(written: string, given: string, options: CompareOptions): boolean {
  const [wanted = [], got = []] = [written, given].map((text) =>
    text
      .replaceAll("'", '"')
      .replace(/ ?([,:[\]{}]) ?/g, '$1')
      .split(/(-?\d+(?:\.\d+)?)/),
  );
  const fits = (text: string, index: number): boolean =>
    index % 2
      ? compare({ kind: 'number', text }, { kind: 'number', text: got[index] ?? '' }, options) === 'same'
      : text === got[index];
  return wanted.length === got.length && wanted.every(fits);
}

function squeeze(text: string): string {
  return text.trim().replace(/\s+/g, ' ');
}

function nonEmptyLines(text: string): string[] {
  return text.split('\n').filter((line) => line.trim());
}
