import { stemOf, wordsIn } from '../words.ts';
import { type Asked, findTopics } from './asked.ts';
import { type BriefWord, findWords } from './subject.ts';
import { BASIC_WORDS } from './vocabulary.ts';

const [LONGEST_BRIEF, LONGEST_SENTENCE] = [20_000, 600];
/** In words. */
const LONGEST_ITEM = 12;

/** What can be read of a brief in English, without understanding it. */
export interface Brief {
  asked: Asked[];
  words: BriefWord[];
  /** In words. */
  length: number;
  /** It speaks of what every program has, such as variables. */
  namesBasics: boolean;
}

export function readBrief(text: string): Brief {
  const sentences = text
    .slice(0, LONGEST_BRIEF)
    .replace(/```[\s\S]*?```/g, (block) => `\n\n\`${block.replace(/[\s`.]+/g, ' ')}\`\n\n`)
    .replaceAll('’', "'")
    .replace(/\*\*|\r/g, '')
    .split(/(?<!\be\.g|\bi\.e|\bvs|^\d)[.!?](?:\s+|$)|\n\s*(?:\n|[-*•]\s|\d+[.)]\s|(?=#|[A-Z][\w ]{1,20}:))/m)
    .map((sentence) =>
      sentence
        .replace(/^[\s#*-]+/, '')
        .replace(/\s+/g, ' ')
        .trim()
        .slice(0, LONGEST_SENTENCE),
    )
    .filter(Boolean);
  const isList = /^\s*[-*•] /m.test(text) && sentences.every((each) => wordsIn(each).length <= LONGEST_ITEM);
  const { asked, rest } = findTopics(sentences, isList);
  const properNames = new Set(
    sentences.flatMap((each) => each.match(/(?<=[a-z&] )[A-Z][a-z]+/g) ?? []).flatMap(wordsIn),
  );
  const all = sentences.flatMap(wordsIn);
  return {
    asked,
    words: findWords(rest, properNames, isList),
    length: all.length,
    namesBasics: all.some((word) => BASIC_WORDS.has(stemOf(word))),
  };
}
