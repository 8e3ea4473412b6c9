import { distance } from 'fastest-levenshtein';

/** From here on, one name may be meant for the other. */
export const ALIKE = 0.5;

/** 1 for the same words in any case or order, 0.75 for a typo, or else the share of words in common. */
export function similarity(a: string, b: string): number {
  const [x, y] = [wordStems(a), wordStems(b)];
  const [first, second] = [x.join(''), y.join('')];
  if (first === second) return first ? 1 : 0;
  const isTypo = Math.min(first.length, second.length) >= 6 && distance(first, second) <= 2;
  return Math.max(sharedWords(a, b) / Math.max(x.length, y.length), isTypo ? 0.75 : 0);
}

/** More than the one word that many names of an exercise share. */
export function isClose(a: string, b: string): boolean {
  const score = similarity(a, b);
  return score >= 0.75 || (score >= ALIKE && sharedWords(a, b) > 1);
}

function sharedWords(a: string, b: string): number {
  return new Set(wordStems(a)).intersection(new Set(wordStems(b))).size;
}

function wordStems(name: string): string[] {
  const words = name.slice(0, 100).match(/\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+|\d+/gu) ?? [];
  return words.map((word) => word.toLowerCase().replace(/(?<=...)s$/, ''));
}
