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
const LONGEST_MESSAGE = 80;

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

/** Without strings, and without what an exception is raised with: a hint may word a message otherwise, or leave it out. */
export function withoutMessages(words: readonly Word[]): Word[] {
  const kept: Word[] = [];
  for (let at = 0; at < words.length; at++) {
    const end = endOfMessage(words, at);
    if (end === undefined) kept.push(words[at] as Word);
    else at = end;
  }
  return kept;
}

function endOfMessage(words: readonly Word[], start: number): number | undefined {
  const text = (at: number): string => words[at]?.text ?? '';
  const ahead = (): Word[] => words.slice(start + 1, start + LONGEST_MESSAGE);
  if (text(start) === 'f' && text(start + 1) === '"') return start;
  if (text(start) === '.' && text(start + 1) === '.' && text(start + 2) === '.') return start + 2;
  if (text(start) === '"' || text(start) === '`') {
    const length = ahead().findIndex((word) => word.text === text(start) && word.line === words[start]?.line);
    // Backticks around a whole piece of code are Markdown's.
    const isCodeSpan = text(start) === '`' && !['(', 'return'].includes(text(start - 1));
    return length < 0 || isCodeSpan ? undefined : start + length + 1;
  }
  const isRaised =
    ['raise', 'throw'].includes(text(start - 2)) || `${text(start - 3)} ${text(start - 2)}` === 'throw new';
  if (text(start) !== '(' || !isRaised) return undefined;
  let depth = 1;
  const length = ahead().findIndex((word) => (depth += Number(word.text === '(') - Number(word.text === ')')) === 0);
  return length < 0 ? undefined : start + length + 1;
}

export function hasMoreWords(text: string, most: number): boolean {
  return (
    text.length > most &&
    !text
      .matchAll(/[\p{L}\p{N}]+|\S/gu)
      .drop(most)
      .next().done
  );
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
