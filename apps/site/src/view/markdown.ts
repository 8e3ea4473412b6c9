import { toHtml } from '@exgen/markdown';
import { highlight } from './highlight.ts';
import { memoize } from './memoize.ts';

/** Untrusted Markdown as HTML, with its code in colour. Undefined when it could not be parsed in time. */
export const renderMarkdown = memoize(
  (text: string): Promise<string | undefined> =>
    toHtml(text, { links: true, highlight: async (code, language) => (await highlight(code, language)).join('\n') }),
);
