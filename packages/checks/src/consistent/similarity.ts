import { distance } from 'fastest-levenshtein';

/** From here on, one name may be meant for the other. */
export const ALIKE = 0.5;

/** 1 for the same words in any case or order, 0.75 for a slip of the pen, or else the share of words in common. */
export function similarity(a: string, b: string): number {
  const [x, y] = [stemsOf(a), stemsOf(b)];
  const [first, second] = [x.join(''), y.join('')];
  if (first === second) return first ? 1 : 0;
  const isSlip = Math.min(first.length, second.length) >= 6 && distance(first, second) <= 2;
  return Math.max(sharedWords(a, b) / Math.max(x.length, y.length), isSlip ? 0.75 : 0);
}

/** More than the one word that many names of an exercise share. */
export function isClose(a: string, b: string): boolean {
  const score = similarity(a, b);
  return score >= 0.75 || (score >= ALIKE && sharedWords(a, b) > 1);
}

function sharedWords(a: string, b: string): number {
  return new Set(stemsOf(a)).intersection(new Set(stemsOf(b))).size;
}

function stemsOf(name: string): string[] {
  const words = name.slice(0, 100).match(/\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+|\d+/gu) ?? [];
  return words.map((word) => word.toLowerCase().replace(/(?<=...)s$/, ''));
}
