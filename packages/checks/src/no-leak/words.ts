import type { Token } from '@exgen/languages';

/** The same cut for code, comments and prose, so that code is found wherever it has been pasted. */
export interface Word {
  text: string;
  line: number;
  /** It is part of what a program does, and not punctuation or data that a statement may well repeat. */
  counts: boolean;
}

const WORD = /[\p{L}\p{N}_$]+|[-+*/%<>=!&|^~?]+|[^\s{};]/gu;
const COMMENT_MARK = /^\s*(#+|\/\/+|\/\*+|\*+\/?(?!\S)|>>>|\.\.\.|>)|\*\/\s*$/g;

/** Code that has comments of its own, such as an explained solution, is found only without them. */
const REMARK = /(^|\s)(#|\/\/|\/\*|\*(?= [A-Z@]))[ *!/].*$|^\s*\*\/?$/;

/** Read `asCode`, the text loses its comments. Otherwise it loses only their marks. */
export function wordsInText(text: string, asCode: boolean, firstLine = 1): Word[] {
  return text
    .split('\n')
    .flatMap((line, index) => cut(line.replace(asCode ? REMARK : COMMENT_MARK, ''), firstLine + index, false));
}

/** A comment's text is read as by `wordsInText`. */
export function wordsInTokens(tokens: readonly Token[], asCode = false): Word[] {
  return tokens.flatMap(({ kind, text, line }) => {
    if (kind !== 'comment') return cut(text, line, kind !== 'literal');
    const inner = text.split('\n').map((each) => each.replace(COMMENT_MARK, ''));
    return wordsInText(inner.join('\n'), asCode, line);
  });
}

export function totalWeight(words: readonly Word[]): number {
  return words.filter(({ counts }) => counts).length;
}

function cut(text: string, line: number, isCode: boolean): Word[] {
  // Operators are cut apart, since `x=-1` and `x = -1` are one thing.
  return (text.match(WORD) ?? [])
    .flatMap((word) => (/^[-+*/%<>=!&|^~?]/.test(word) ? [...word] : word))
    .map((word, index, all) => ({
      text: word === "'" ? '"' : word,
      line,
      counts: isCode && !/^[.,:)[\]"'`]$/.test(word) && !(index > 0 && word.length === 1 && all.length > 1),
    }));
}
