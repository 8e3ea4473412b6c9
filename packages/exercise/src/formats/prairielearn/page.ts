import { join } from 'node:path';
import { type Tree, textOf } from '@exgen/files';
import type { Passage } from '../../origins.ts';
import { htmlPassages } from '../html.ts';

export const PAGE = 'question.html';

/** What the student does not see before answering, or answers with. */
const NOT_STATEMENT =
  'pl-answer-panel, pl-submission-panel, pl-hide-in-panel[question="true"], pl-manual-grading-only, pl-file-editor, pl-order-blocks';

export interface Page {
  statement: Passage[];
  /** The names that the tables list, by `params-name`. */
  variables: Record<string, string[]>;
  /** Each in-browser editor: the file that it submits, and what it starts with. */
  editors: { name: string; starter: Passage }[];
}

/** `files` are those of the question. `unlisted` are the names for a table that server.py fills. */
export async function readPage(files: Tree, unlisted: readonly string[]): Promise<Page> {
  const source = textOf(files, PAGE);
  const html = source
    .replace(/\{\{!.*?\}\}/gs, '')
    .replace(
      /<markdown>(.*?)<\/markdown>/gs,
      (_, text: string) => `<pre data-markdown>${Bun.escapeHTML(dedent(text))}</pre>`,
    );
  const { parseHTML } = await import('linkedom');
  const { document } = parseHTML(`<html><body>${html}</body></html>`);
  const all = (selector: string): Element[] => [...document.querySelectorAll(selector)];
  // Older courses write the names of attributes with underscores.
  const attribute = (element: Element, name: string): string =>
    element.getAttribute(name) ?? element.getAttribute(name.replaceAll('-', '_')) ?? '';
  const contentOf = (element: Element): Passage => {
    const file =
      attribute(element, 'source-file-name') &&
      join(attribute(element, 'directory'), attribute(element, 'source-file-name'));
    if (file) return { text: textOf(files, file), origin: file };
    const text = (element.textContent ?? '').replace(/^\n/, '').trimEnd();
    const start = source.indexOf(text.split('\n')[0] ?? '', source.indexOf(`<${element.localName}`));
    return { text, origin: PAGE, line: start < 0 ? null : source.slice(0, start).split('\n').length };
  };

  const editors = all('pl-file-editor').map((each) => ({
    name: attribute(each, 'file-name'),
    starter: contentOf(each),
  }));
  const variables: Page['variables'] = {};
  for (const table of all('pl-external-grader-variables')) {
    const rows = [...table.querySelectorAll('pl-variable')];
    const names = rows.map((row) => attribute(row, 'name'));
    const isEmpty = attribute(table, 'empty') === 'true';
    if (rows.length > 0 || isEmpty) variables[attribute(table, 'params-name')] = names;
    const items = rows.map((row, at) => `<code>${Bun.escapeHTML(names[at] ?? '')}</code> ${row.innerHTML}`);
    const filled = rows.length > 0 || isEmpty ? items : unlisted.map((name) => `<code>${name}</code>`);
    table.outerHTML = `<ul>${filled.map((item) => `<li>${item}</li>`).join('')}</ul>`;
  }
  for (const element of all(NOT_STATEMENT)) element.remove();
  for (const element of all('pl-code')) element.outerHTML = `<pre>${Bun.escapeHTML(contentOf(element).text)}</pre>`;
  const blocks = document.body.innerHTML.replace(/<(\/?)pl-[\w-]+/g, '<$1div');
  return { statement: await htmlPassages(blocks, { origin: PAGE }, source), variables, editors };
}

function dedent(text: string): string {
  const depth = Math.min(...(text.match(/^[ \t]*(?=\S)/gm) ?? ['']).map(({ length }) => length));
  return text.replace(new RegExp(`^[ \\t]{${depth}}`, 'gm'), '');
}
