import type { Claim } from '../example.ts';
import { dedent, openBrackets } from '../notation.ts';
import { isPlain, leadingValue, wholeValue } from '../values/value.ts';
import { claimOf, exactClaim, isMarked } from './claims.ts';

/** The variable in "xs is now [1, 2]". */
const ABOUT =
  /^(?:now,? |then )?([A-Za-z_][\w.]*(?:\[\w+\]|\(\))?)(?= (?:is|are|==?=?|becomes?|now|should|will|holds|contains|equals)\s| ?(?:->|→|=>))/i;

/** A comment above a statement mostly describes it, so this must be a verb and a value, and no more. */
export function claimAbove(comment = ''): Claim | undefined {
  const claim = /^(?:should|expect|returns|prints)/i.test(comment) ? claimOf(comment) : undefined;
  return claim && isLiteral(claim.text) ? claim : undefined;
}

export function isLiteral(text: string): boolean {
  const value = wholeValue(text);
  return !!value && isPlain(value);
}

/** From the comment beside a statement, or those below it. These may be about the next statement, if it `leadsOn`. */
export function claimAround(beside: string | undefined, below: string[], leadsOn: boolean): Claim | undefined {
  const isClear = (words: string): boolean => isMarked(words) || !!leadingValue(words);
  const isOpen = beside !== undefined && (openBrackets(beside) > 0 || (isMarked(beside) && !claimOf(beside)));
  const [next = ''] = below;
  const belongs =
    !leadsOn || /^\s*(?:[=-]+>|[→⇒]|(?:output|returns|prints|result|expected)\w*:)/i.test(next) || isLiteral(next);
  const words = isOpen
    ? [beside, ...below]
    : beside !== undefined && (isClear(beside) || !isClear(next) || !belongs)
      ? [beside]
      : belongs
        ? below
        : [];
  const [first, ...more] = words;
  if (first === undefined) return undefined;
  if (isMarked(first) && !claimOf(first)) {
    const claim = exactClaim(dedent(more.join('\n')));
    return more.length > 0
      ? {
          ...claim,
          isReturned: false,
          trust: /print|output/i.test(first) || wholeValue(claim.text) ? 'sure' : 'doubtful',
        }
      : undefined;
  }
  const text = words.join('\n');
  const about = isClear(first) ? undefined : ABOUT.exec(first.trim());
  const claim = claimOf(about ? text.trim().slice(about[0].length) : text);
  return claim && { ...claim, about: about?.[1] };
}
