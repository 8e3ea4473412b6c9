import { isLatex, toHtml } from '@exgen/markdown';
import type { PublicPlan } from '@exgen/protocol';
import { highlight } from './highlight.ts';
import { memoize } from './memoize.ts';

/** An untrusted statement as HTML, with its code in colour. Undefined when it is to be shown as it is. */
export const renderMarkdown = memoize(
  (text: string): Promise<string | undefined> =>
    toHtml(text, { links: true, highlight: async (code, language) => (await highlight(code, language)).join('\n') }),
);

const OWN_FORMATS = ['exgen', 'mixed'];
const MARKUP = /^#{1,6} \p{L}|`[^`]+`|\$[^$\n]+\$|\\[([]/mu;

/** A benchmark's problems are plain text, and are shown as the model got them. So is a problem with no markup. */
export function isPlainBrief(brief: string, { task, dataset }: Pick<PublicPlan, 'task' | 'dataset'>): boolean {
  if (task !== 'solution' || isLatex(brief)) return false;
  return !OWN_FORMATS.includes(dataset.benchmark?.format ?? 'exgen') || !MARKUP.test(brief);
}
