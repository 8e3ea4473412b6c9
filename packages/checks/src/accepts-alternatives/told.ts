import { ANY_ORDER } from '@exgen/witnesses';
import { isEnglish } from '../meets-brief/english.ts';
import { wordsIn } from '../meets-brief/words.ts';

const QUOTED =
  /```[\s\S]*?```|~~~[\s\S]*?~~~|^(?: {4}|\t|>).*|`[^`\n]+`|["“„«][^"“”»]{1,300}["“”»]|(?<!\w)['‘][^'’\n]+['’]|\*[^*\n]+\*|<(?:code|pre)>[\s\S]{1,2000}?<\//gm;
const ERROR = /\b(?:rais|throw|reject)|error|exception/i;
const WORDING = /\b(?:mention|nam(?:es|ing)|say|stat(?:es|ing)|tell|contain|includ|text|word|explain|describ|indicat)/i;
const ORDER =
  /sort|order|ascend|descend|[di][en]creasing|alphabet|lexico|chronolog|\b(?:rank|arrang|sequence|top|before|after|follow(?:ed|s)|first|last|(?:small|larg|low|high|long|short|old|new|earli|lat|cheap|b)est|most)/i;
const RESULT_IN_ANY_ORDER = new RegExp(
  `\\b(?:return|result|output)(?:(?!given|input|argument|come|arrive).)*?(?:${ANY_ORDER.source})`,
  'i',
);

/** What the statement and the starter tell a student. In doubt, they tell it. */
export interface Told {
  /** These words stand in a row, in any case and with any marks between them. */
  hasPhrase(text: string): boolean;
  /** It stands in code, in quotes or in emphasis, and so may be meant literally. */
  quotes(word: string): boolean;
  /** They may say in prose what an error's message must be. */
  speaksOfMessages: boolean;
  speaksOfOrder: boolean;
  /** The sentences that leave the order of a result free. */
  freeOrders: string[];
}

export function readTold(statement: string, starter: string): Told {
  const text = `${statement}\n\n${starter}`;
  const words = ` ${wordsIn(text).join(' ')} `;
  const quoted = new Set([...(statement.match(QUOTED) ?? []), starter].flatMap(wordsIn));
  const sentences = text.split(/[.!?]\s|\n\s*(?:\n|[-*] )/).map((each) => each.replace(/\s+/g, ' ').slice(0, 600));
  const isForeign = !isEnglish(statement);
  return {
    hasPhrase: (phrase) => words.includes(` ${wordsIn(phrase).join(' ')} `),
    quotes: (word) => wordsIn(word).every((each) => quoted.has(each)),
    speaksOfMessages:
      isForeign || /message/i.test(text) || sentences.some((each) => ERROR.test(each) && WORDING.test(each)),
    speaksOfOrder: isForeign || ORDER.test(text),
    freeOrders: sentences.filter((each) => RESULT_IN_ANY_ORDER.test(each)),
  };
}
