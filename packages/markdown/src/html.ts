import { ExgenError } from '@exgen/protocol';
import { isLatex } from './latex/detect.ts';
import { markdownToHtml } from './markdown.ts';
import type { HtmlOptions } from './options.ts';
import { LONGEST_TEXT } from './parse.ts';

/** The headings of a contest problem in plain text, as APPS and TACO have them: `-----Input-----`. */
const PLAIN_HEADING = /^ ?-{4,} ?\p{L}[^\n|]{0,40}?-{4,}:?\s*$/mu;
/** After a heading or a block of code, such a line is sample output. A row of a maze, `# . #`, is no heading. */
const MARKUP = /^(?:#{1,6} \p{L}{2}| *(?:```|~~~|<pre\b))/mu;

/**
 * An untrusted statement, in Markdown or LaTeX, as HTML that runs nothing and loads nothing. Undefined when it is to
 * be shown as it is: it is plain text, or could not be parsed in time.
 */
export async function toHtml(whole: string, given: HtmlOptions): Promise<string | undefined> {
  const text = whole
    .slice(0, LONGEST_TEXT)
    .replace(/^\uFEFF/, '')
    .replace(/\r\n?/g, '\n');
  const options = { timeLimitMs: 10_000, ...given };
  try {
    if (isLatex(text)) return (await import('./latex/document.ts')).latexToHtml(text, options);
    return PLAIN_HEADING.test(text.split(MARKUP, 1)[0] ?? '') ? undefined : await markdownToHtml(text, options);
  } catch (error) {
    if (!(error instanceof ExgenError)) throw error;
    return undefined;
  }
}
