import markdownIt, { type MarkdownIt, type Token } from 'markdown-it';
import { withinTime } from './time-limit.ts';

export type { Token };

export const LONGEST_TEXT = 200_000;
/** The parser is linear, and the longest text takes under a second. */
const TIME_LIMIT_MS = 30_000;

const standard = createParser();

/** The tokens of the first 200,000 characters of a text, in time and memory in proportion to its length. */
export function parseMarkdown(text: string, timeLimitMs = TIME_LIMIT_MS, parser = standard): Token[] {
  const source = text.slice(0, LONGEST_TEXT);
  // Short rows are filled to the header's width. A table ends where that would add more cells than the text has characters.
  return withinTime(timeLimitMs, () => parser.parse(source, { tableCellBudget: source.length }));
}

export function createParser(): MarkdownIt {
  const parser = markdownIt({ html: true, linkify: true, maxNesting: 40 });
  // `main.py` is a file, and not a host in Paraguay.
  parser.linkify.set({ fuzzyLink: false });
  // Which links may lead anywhere is decided when they are rendered.
  parser.validateLink = () => true;
  return parser;
}

export const { escapeHtml, unescapeAll } = standard.utils;
