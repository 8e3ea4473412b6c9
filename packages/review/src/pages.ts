import { join } from 'node:path';
import { readText } from '@exgen/files';
import { mathsStyles, statementStyles, toHtml } from '@exgen/markdown';
import { count } from '@exgen/protocol';
import type { ItemView, ShownFile } from './item-view.ts';
import type { Criterion, ReviewSample } from './records.ts';
import { cellText } from './rubric.ts';

const html = Bun.escapeHTML;

const SECTIONS = {
  'starter/': 'Starter: what students begin with',
  'solution/': 'Solution: hidden from students',
  'tests/': 'Tests',
};

export function indexPage({ id, rubric, items }: ReviewSample): string {
  const links = items.map((item) => `<a href="items/${item.id}.html">${item.id}</a>`);
  return page(
    `Review ${id}`,
    `<h1>${count(items.length, 'exercise')} to rate</h1>
<ol>
<li>Save a copy of <a href="ratings.xlsx">ratings.xlsx</a> for yourself. <a href="ratings.csv">ratings.csv</a> is the same sheet, for other programs.</li>
<li>Write your name in the column <b>rater</b>. Once is enough. Keep that name if you send a correction.</li>
<li>Read each item below, and fill in its row by the rubric. Leave a cell empty if you cannot judge it.</li>
<li>Work alone, and rate each item by itself. Several may answer the same brief; their order is random.</li>
<li>Send the sheet back as .xlsx, .ods or .csv.</li>
</ol>
<h2>Items</h2>
<nav>${links.join('\n')}</nav>
<h2>Rubric</h2>
${rubric.map(criterionTable).join('\n')}`,
  );
}

export async function itemPage(
  { id, brief, heading, files }: ItemView,
  { rubric, items }: ReviewSample,
): Promise<string> {
  const at = items.findIndex((item) => item.id === id);
  const link = (to: number, text: string): string => (items[to] ? `<a href="${items[to].id}.html">${text}</a>` : '');
  const nav = `<nav><a href="../index.html">All items</a>${link(at - 1, 'Previous')}${link(at + 1, 'Next')}</nav>`;
  const statement = files.find(({ path }) => path === 'statement.md');
  const sections = Object.entries(SECTIONS).map(([folder, title]) => {
    const own = files.filter(({ path }) => path.startsWith(folder));
    return `<h2>${title}</h2>\n${own.map(listing).join('\n') || '<p>None.</p>'}`;
  });
  return page(
    id,
    `${nav}
<h1>Item ${id}</h1>
<h2>Brief: what was asked for</h2>
${await prose(brief)}
<h2>Statement: ${html(heading)}</h2>
${await prose(statement?.text ?? '')}${noteOn(statement)}
${sections.join('\n')}
<h2>Rate ${id}</h2>
${rubric.map(criterionTable).join('\n')}
${nav}`,
  );
}

function page(title: string, body: string): string {
  const maths = body.includes('<math') ? mathsStyles({ hasFonts: false }) : '';
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${title}</title>
<style>${readText(join(import.meta.dirname, 'style.css'))}${statementStyles()}${maths}</style>
${body}
</html>
`;
}

function criterionTable(criterion: Criterion): string {
  const rows = criterion.levels.map((level) => {
    const entry = cellText(criterion, level);
    const label = entry === level.label ? '' : `<b>${html(level.label)}:</b> `;
    return `<tr><th scope="row">${html(entry)}</th><td>${label}${html(level.anchor)}</td></tr>`;
  });
  return `<h3>${html(criterion.title)}</h3>\n<p>${html(criterion.question)}</p>\n<table>${rows.join('\n')}</table>`;
}

function listing(file: ShownFile): string {
  // A parser drops the first line break of a <pre>.
  return `<h3>${html(file.path)}</h3>${file.text && `\n<pre>\n${html(file.text)}</pre>`}${noteOn(file)}`;
}

function noteOn(file: ShownFile | undefined): string {
  return file?.note ? `\n<p><i>${html(file.note)}</i></p>` : '';
}

/** An untrusted statement as HTML that runs nothing, loads nothing and leads nowhere. */
async function prose(markdown: string): Promise<string> {
  const rendered = await toHtml(markdown, { links: false });
  return rendered === undefined ? `<pre>\n${html(markdown)}</pre>` : `<div class="prose">\n${rendered}\n</div>`;
}
