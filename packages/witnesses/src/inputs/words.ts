// A name, a key or a category is replaced as a whole. "Januoryy" reads badly, and a right program may refuse it.
import { calleeOf, type KnownInputs } from './known.ts';

const CALENDARS = [
  'january february march april may june july august september october november december',
  'monday tuesday wednesday thursday friday saturday sunday',
].flatMap((names) => [names, names.replace(/(\w{3})\w*/g, '$1')].map((each) => each.split(' ')));
/** Among them are words of one length, anagrams, palindromes, shared starts and ends, and repeated letters. */
export const WORDS = 'a an at cat act car cart bar eye noon level apple banana rhythm zoo'.split(' ');

/** Whether the texts at this path are single words: names of days or months, or words that stand among others. */
export function holdsWords(path: string, known: KnownInputs): boolean {
  const seen = known.textsAt(path).filter(Boolean);
  const isWord = (text: string): boolean => /^\p{Lu}$|^\p{L}\p{Ll}*$/u.test(text);
  const isItem = (each: string): boolean => each.split('/').length > 2 || isOfMethod(each, known);
  return (
    seen.length > 0 && seen.every(isWord) && (!!calendarOf(seen) || [path, ...sharingValues(path, known)].some(isItem))
  );
}

/** The words to try at a path: the known ones, those of the paths that share one with it, and a few like them. */
export function wordsAt(path: string, known: KnownInputs): { known: string[]; fresh: string[] } {
  const all = [...new Set([path, ...sharingValues(path, known)].flatMap((each) => known.textsAt(each)))];
  const lower = all.map((word) => word.toLowerCase()).filter(Boolean);
  // Single letters are codes, such as those of grades.
  const others = calendarOf(lower) ?? (lower.every(({ length }) => length === 1) ? lettersLike(all) : WORDS);
  const capitals = [...new Set(all.filter(Boolean).map((word) => /^\p{Lu}/u.test(word)))];
  const fresh = others.flatMap((word) => capitals.map((is) => (is ? word.replace(/./, (c) => c.toUpperCase()) : word)));
  return { known: all, fresh };
}

/** The keys of a table come in a call each. */
function isOfMethod(path: string, known: KnownInputs): boolean {
  return known.inputs.some((input) =>
    input.some((step) => step.receiver !== undefined && path.startsWith(`${calleeOf(step)}/`)),
  );
}

function calendarOf(words: readonly string[]): string[] | undefined {
  return CALENDARS.find((names) => words.every((word) => names.includes(word.toLowerCase())));
}

/** Only a run from the start of the alphabet, as for the nodes of a graph, goes on. */
function lettersLike(letters: readonly string[]): string[] {
  return letters.some((letter) => /^a$/i.test(letter)) ? [...'abcd'] : [];
}

function sharingValues(path: string, known: KnownInputs): string[] {
  const own = new Set(known.textsAt(path));
  return known.paths().filter((other) => other !== path && known.textsAt(other).some((text) => own.has(text)));
}
