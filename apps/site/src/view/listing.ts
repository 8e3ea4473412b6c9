import type { CandidateFile } from './candidate.ts';
import type { ShownFinding } from './findings.ts';
import { clip } from './format.ts';
import { highlight } from './highlight.ts';

const MOST_REMARKS = 3;

/** A file's lines as HTML. With `findings`, each line has an id, and under it stands what failed or warned there. */
export async function renderListing(
  { path, anchor, text = '', firstLine }: CandidateFile,
  findings?: readonly ShownFinding[],
): Promise<{ html: string; isFlagged: boolean }> {
  const own = (findings ?? []).filter(({ file, check }) => file === path && ['fail', 'warn'].includes(check.status));
  const lines = (await highlight(text, path)).map((html, index) => {
    const number = index + firstLine;
    const isFlagged = own.some(({ line, end_line }) => line && line <= number && number <= (end_line || line));
    const remarks = own.filter(({ line }) => line === number).slice(0, MOST_REMARKS);
    const attributes = `${findings ? ` id=${anchor}-${number}` : ''}${isFlagged ? ' class=flagged' : ''}`;
    return `<span${attributes}>${html}\n</span>${remarks.map(renderRemark).join('')}`;
  });
  return { html: lines.join(''), isFlagged: own.length > 0 };
}

function renderRemark({ anchor, check, message }: ShownFinding): string {
  const text = clip(message.split('\n', 1)[0] ?? '', 200);
  return `<a class="remark" href="#${anchor}"><b>${Bun.escapeHTML(check.id)}</b> ${Bun.escapeHTML(text)}</a>`;
}
