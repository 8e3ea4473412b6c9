import { stemmer } from 'stemmer';

/** So many words in a row are a copy, and no coincidence. */
const PASTED_RUN = 6;

/** In lower case. `countVowels` and `count_vowels` are two each. */
export function wordsIn(text: string): string[] {
  return (text.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2').match(/\p{L}+/gu) ?? []).map((word) => word.toLowerCase());
}

/** British and American spellings get the same. */
export function stemOf(word: string): string {
  return stemmer(
    word.replace(/(?<=\w{3})our(?=s?$|ed$|ing$)/, 'or').replace(/(?<=\w{3})is(?=e[sdr]?$|ing$|ation)/, 'iz'),
  );
}

/** The text without what it copies from the brief. */
export function withoutPasted(text: string, brief: string): string {
  const source = wordsIn(brief);
  // A brief such as "Caesar cipher" is a name, which any answer repeats.
  if (source.length < PASTED_RUN)
    return text.replace(/^[^#\n].*/gm, (line) => (wordsIn(line).join() === source.join() ? '' : line));
  const runAt = (words: readonly string[], at: number): string => words.slice(at, at + PASTED_RUN).join(' ');
  const runs = new Set(source.slice(PASTED_RUN - 1).map((_, at) => runAt(source, at)));
  // Words stand at the odd places, and what parts them at the even ones.
  const pieces = text.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2').split(/(\p{L}+)/u);
  const words = pieces.filter((_, at) => at % 2 === 1).map((word) => word.toLowerCase());
  for (const at of words.keys()) if (runs.has(runAt(words, at))) pieces.fill('', 2 * at + 1, 2 * (at + PASTED_RUN));
  return pieces.join('');
}
