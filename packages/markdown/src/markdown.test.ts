import { expect, test } from 'vitest';
import { toHtml } from './html.ts';
import { parseMarkdown } from './parse.ts';

test.for([
  ['[a](javascript:x) [b](data:text/html,x) [c](../plan.json)', '<p><span>a</span> <span>b</span> <span>c</span></p>'],
  ['![a][1] List<b>\n\n[1]: https://example.org/a.png', '<p>[image: a] List&lt;b&gt;</p>'],
  ['<div onclick="a()">\nb', '<p>&lt;div onclick=&quot;a()&quot;&gt;\nb</p>'],
  ['# a', '<h3>a</h3>'],
  ['Edit main.py', '<p>Edit main.py</p>'],
  ['- [x] a\n- [ ] b', '<ul>\n<li>☑ a</li>\n<li>☐ b</li>\n</ul>'],
  ['|a|\n|-:|', '<table tabindex="0">\n<thead>\n<tr>\n<th align="right">a</th>\n</tr>\n</thead>\n</table>'],
  ['```"><b\n<i>\n```', '<pre><code>&lt;i&gt;\n</code></pre>'],
])('%j as HTML', async ([markdown, html]) => {
  expect(await toHtml(markdown, { links: true })).toBe(html);
});

test('links can be switched off', async () => {
  expect(await toHtml('https://a.example', { links: false })).toBe('<p><span>https://a.example</span></p>');
});

const wideTable = (columns, rows) => `${'|a'.repeat(columns)}|\n${'|-'.repeat(columns)}|\n${'|a\n'.repeat(rows)}\n`;

test.for([
  ['a table with short rows', wideTable(3000, 5000)],
  ['many such tables', wideTable(100, 100).repeat(40)],
  ['brackets', `${'['.repeat(15_000)}a${']'.repeat(15_000)}`],
  [
    'a long link that is used again and again',
    `[a]: https://a.example/${'b'.repeat(10_000)}\n\n${'[a] '.repeat(1000)}`,
  ],
  ['emphasis', '*_'.repeat(15_000)],
  ['nested lists', '1. '.repeat(10_000)],
  ['nested quotes', '> '.repeat(15_000)],
])('the HTML of %s is in proportion to its size', async ([, markdown]) => {
  expect((await toHtml(markdown, { links: true })).length).toBeLessThan(15 * markdown.length);
});

test('a table whose rows leave their last cells out is whole', () => {
  expect(parseMarkdown(wideTable(4, 20)).filter(({ type }) => type === 'tr_open')).toHaveLength(21);
});

test('parsing is stopped at its time limit, and the next text is parsed', () => {
  expect(() => parseMarkdown('[*a '.repeat(50_000), 1)).toThrow('could not be parsed within');
  expect(parseMarkdown('a').map(({ type }) => type)).toEqual(['paragraph_open', 'inline', 'paragraph_close']);
});
