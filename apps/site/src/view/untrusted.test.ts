import * as fc from 'fast-check';
import { parseHTML } from 'linkedom';
import { expect, test } from 'vitest';
import { readPatch, starterToSolution } from './diff.ts';
import { renderMarkdown } from './markdown.ts';

const textFrom = (pieces, maxLength) => fc.string({ unit: fc.constantFrom(...pieces), maxLength, size: 'max' });
const parse = (html) => parseHTML(`<html><body>${html}</body></html>`).document.body;

const MARKDOWN = [
  ...[
    '<script>',
    '</script>',
    '<img src=x onerror=y>',
    '<a href="javascript:x">',
    '<!--',
    '-->',
    '<',
    '>',
    '"',
    '&#106;',
  ],
  ...[
    '[a]',
    '![a]',
    '[^1]',
    '(',
    ')',
    ': ',
    'javascript:x',
    'data:x',
    '//a.example',
    'https://a.example',
    'www.a.example',
  ],
  ...[
    '[a](javascript:x)',
    '[a](https://a.example "',
    '<mailto:a@a.example>',
    '\n```js\n',
    '\n```\n',
    '`',
    '*',
    '~~',
    '\\',
  ],
  ...['\n', '\n\n', ' ', '# ', '- [x] ', '1. ', '\n|a|\n|:-|\n|'],
];
const TAGS =
  'p a span i em strong del code pre br hr ul ol li blockquote h2 h3 h4 h5 h6 table thead tbody tr th td sup section';
const ATTRIBUTES = /^(href|rel|title|class|id|align|start|tabindex|data-footnote[\w-]*|aria-[a-z]+)$/;

test('no Markdown runs or loads anything', async () => {
  let links = 0;
  await fc.assert(
    fc.asyncProperty(textFrom(MARKDOWN, 20), async (markdown) => {
      for (const element of parse(await renderMarkdown(markdown)).querySelectorAll('*')) {
        expect(TAGS.split(' ')).toContain(element.localName);
        for (const { name } of element.attributes) expect(name).toMatch(ATTRIBUTES);
        if (element.hasAttribute('href') && ++links)
          expect(element.getAttribute('href')).toMatch(/^(https?:\/\/|mailto:)/);
      }
    }),
    { seed: 1, numRuns: 150 },
  );
  expect(links).toBeGreaterThan(20);
});

const CODE = ['<b>', '&amp;', '"', "'", '#', ' ', 'a', '😀', '\u2028', '\f', '+', '-', '@'];

test('a patch is shown as the text that it is', async () => {
  await fc.assert(
    fc.property(textFrom([...CODE, '\n-', '\n+', '\n '], 30), (patch) => {
      const shown = readPatch(patch).map(({ html }) => parse(html));
      expect(shown.map(({ textContent }) => textContent).join('\n')).toBe(patch);
      expect(shown.flatMap((line) => [...line.querySelectorAll(':not(mark)')])).toEqual([]);
    }),
    { seed: 1, numRuns: 200 },
  );
});

test('a diff without gaps gives both of its files back', async () => {
  const lines = fc.array(textFrom(CODE, 3), { minLength: 1, maxLength: 4 }).map((each) => each.join('\n'));
  await fc.assert(
    fc.asyncProperty(lines, lines, fc.constantFrom('a.js', 'a.txt'), async (before, after, name) => {
      fc.pre(before !== after);
      const file = (part, text) => ({ part, path: part + name, text });
      const [diff] = await starterToSolution([file('starter/', before), file('solution/', after)]);
      fc.pre(diff.lines.every(({ kind }) => kind !== 'gap'));
      const without = (other) =>
        diff.lines.flatMap(({ kind, html }) => (kind === other ? [] : parse(html).textContent.slice(1))).join('\n');
      expect([without('added'), without('removed')]).toEqual([before, after]);
    }),
    { seed: 1 },
  );
});
