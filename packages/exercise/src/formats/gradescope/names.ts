export type Role = 'solution' | 'starter' | 'wrong';

/** A name with words of several roles has the first. */
const ROLES: [Role, RegExp][] = [
  ['wrong', /^(incorrect|incomplete|wrong|buggy|bad|broken|partial)$/],
  ['starter', /^(starter|skeleton|template|framework|handout|stubs?|scaffold)$/],
  ['solution', /^(solutions?|solns?|sol|answers?|reference|ref|correct|submission)$/],
];
const FILLER = /^(\d+|sample|example|model|staff|instructor|student|final|full|code|files?|impl|implementation|key)$/;

/**
 * What a file or folder is, by its name without the extension. Other words than those of `own` make it something else,
 * as in `answer_parser`, unless they may say what is wrong with a program.
 */
export function roleOf(name: string, own: readonly string[], mayNameFault: boolean): Role | undefined {
  const [words, ownWords] = [wordsOf(name), own.flatMap(wordsOf)];
  const roleAmong = (some: string[]): Role | undefined =>
    ROLES.find(([, pattern]) => some.some((word) => pattern.test(word)))?.[0];
  // Students may hand in a solution.py, or an assignment may be called "partial sums".
  const role =
    roleAmong(words.filter((word) => !ownWords.includes(word))) ?? (words.length === 1 ? roleAmong(words) : undefined);
  const isKnown = (word: string): boolean =>
    FILLER.test(word) || ownWords.includes(word) || ROLES.some(([, pattern]) => pattern.test(word));
  return words.every(isKnown) || (role === 'wrong' && mayNameFault && words[0] !== 'test') ? role : undefined;
}

function wordsOf(name: string): string[] {
  return (name.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g) ?? []).map((word) => word.toLowerCase());
}
