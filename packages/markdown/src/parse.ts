import { createContext, Script } from 'node:vm';
import { ExgenError } from '@exgen/protocol';
import markdownIt, { type MarkdownIt, type Token } from 'markdown-it';

export type { Token };

const LONGEST_TEXT = 200_000;
/** The parser is linear, and the longest text takes under a second. This stops what its authors have not foreseen. */
const TIME_LIMIT_MS = 30_000;

export const parser: MarkdownIt = markdownIt({ html: true, linkify: true, maxNesting: 40 });
// `main.py` is a file, and not a host in Paraguay.
parser.linkify.set({ fuzzyLink: false });
// Which links may lead anywhere is decided when they are rendered.
parser.validateLink = () => true;

const call = new Script('work()');
const scope = createContext({});

/** The tokens of the first 200,000 characters of a text, in time and memory in proportion to its length. */
export function parseMarkdown(text: string, timeLimitMs = TIME_LIMIT_MS): Token[] {
  const source = text.slice(0, LONGEST_TEXT);
  // Short rows are filled to the header's width. A table ends where that would add more cells than the text has characters.
  scope.work = () => parser.parse(source, { tableCellBudget: source.length });
  try {
    return call.runInContext(scope, { timeout: timeLimitMs });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    throw new ExgenError('environment', `Its Markdown could not be parsed within ${timeLimitMs / 1000} seconds.`);
  }
}
