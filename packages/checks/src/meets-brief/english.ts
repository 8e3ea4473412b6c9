import { isRunnable, languageName } from '@exgen/languages';
import { TOPICS } from './brief/topics.ts';
import { isListed } from './brief/vocabulary.ts';
import { kindOf } from './dictionary.ts';
import { stemOf, wordsIn } from './words.ts';

const ENGLISH = /^(?:the|of|and|to|that|with|for|is|are|which|on|from|it|by)$/;
/** In a line of technical terms, one of these may be all that is not English. */
const FOREIGN =
  /^(?:und|mit|ohne|eine?[nmrs]?|der|das|zum?|zur|oder|von|con|sin|una?|para|sobre|el|los|las|del?|que|en|et|avec|sans|les?|la|une|sur|pour|di|che|com|em|uma|het|een|voor|och|og)$|[^\p{ASCII}]/u;
const MOST_WORDS = 300;
/** The share of words that the dictionary may lack. */
const MOST_UNKNOWN = { inSentences: 1 / 3, inKeywords: 1 / 6 };

/** Where in doubt it is not, since only English text can reject an exercise. */
export function isEnglish(text: string): boolean {
  const words = wordsIn(text.replace(/```[\s\S]*?```|`[^`\n]*`/g, ' ')).slice(0, MOST_WORDS);
  const having = (pattern: RegExp): number => words.filter((word) => pattern.test(word)).length;
  if (2 * having(FOREIGN) > having(ENGLISH) || (/\p{L}{3} y \p{L}{3}/u.test(text) && having(ENGLISH) === 0))
    return false;
  const long = words.filter(({ length }) => length > 1);
  const unknown = long.filter((word) => !isKnown(word)).length;
  return unknown <= long.length * (having(ENGLISH) > 0 ? MOST_UNKNOWN.inSentences : MOST_UNKNOWN.inKeywords);
}

function isKnown(word: string): boolean {
  return (
    isListed(stemOf(word)) ||
    isRunnable(languageName(word)) ||
    TOPICS.some(({ term }) => term?.exec(word)?.[0] === word) ||
    (word.length > 2 && kindOf(word) !== 'unknown')
  );
}
