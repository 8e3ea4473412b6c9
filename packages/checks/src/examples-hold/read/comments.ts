import type { ResultClaim } from '../example.ts';
import { dedent, openBrackets } from '../notation.ts';
import { isPlain, leadingValue, wholeValue } from '../values/value.ts';
import { exactClaim, isMarked, readClaim } from './claims.ts';

/** The variable in "xs is now [1, 2]". */
const ABOUT = /^([A-Za-z_][\w.]*(?:\[\w+\]|\(\))?)(?= (?:is|={1,3}|should|->|→|=>)\s)/;
const RESULT_LABEL = /^\s*(?:[=-]+>|[→⇒]|(?:output|returns|prints|result|expected)[\w ]*:)/i;

/** The line can be nothing but a result. */
export function isResultLine(text: string): boolean {
  const value = wholeValue(text);
  return RESULT_LABEL.test(text) || (!!value && isPlain(value));
}

/** From the comment beside a statement, or those below it. If code follows them, these may be about that. */
export function readComments(
  beside: string | undefined,
  below: string[],
  isCodeNext: boolean,
): ResultClaim | undefined {
  const hasResult = (words = ''): boolean => isMarked(words) || !!leadingValue(words);
  const isMarkerOnly = (words: string): boolean => isMarked(words) && !words.replace(/^[\w ]*[=>:→-]+/, '').trim();
  const own = !isCodeNext || isResultLine(below[0] ?? '') ? below : [];
  const goesOn =
    beside !== undefined &&
    (openBrackets(beside) > 0 || isMarkerOnly(beside) || (!isCodeNext && repeatsLabel(beside, below)));
  const prefersBelow = beside === undefined || (!hasResult(beside) && hasResult(own[0]));
  const [first, ...more] = goesOn ? [beside, ...below] : prefersBelow ? own : [beside];
  if (first === undefined) return undefined;
  if (isMarkerOnly(first)) {
    const claim = exactClaim(dedent(more.join('\n')));
    const isDoubtful = !/print|output/i.test(first) && !wholeValue(claim.text);
    return more.length > 0 ? { ...claim, isReturned: false, isDoubtful } : undefined;
  }
  const rest = repeatsLabel(first, more) ? more.map((line) => line.replace(RESULT_LABEL, '').trim()) : more;
  const text = [first, ...rest].join('\n').trim();
  const [subject = '', about] = hasResult(first) ? [] : (ABOUT.exec(text) ?? []);
  const claim = readClaim(text.slice(subject.length));
  return claim && { ...claim, about };
}

/** Each printed line has its own arrow. */
function repeatsLabel(first: string, more: readonly string[]): boolean {
  const label = (line: string): string | undefined => RESULT_LABEL.exec(line)?.[0].trim();
  return more.length > 0 && label(first) !== undefined && more.every((line) => label(line) === label(first));
}
