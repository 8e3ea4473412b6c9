import { join } from 'node:path';
import { scratch, within, write } from '@exgen/testing/files';
import { side } from '@exgen/testing/results';
import { expect, test } from 'vitest';
import { linkTo, openCandidate } from './candidate.ts';
import { scatter } from './charts/scatter.ts';
import { beatenBy, featuredClaims, orderedClaims } from './contrasts.ts';
import { readPatch, starterToSolution } from './diff.ts';
import { looseFiles } from './loose-files.ts';
import { isPlainBrief, renderMarkdown } from './markdown.ts';
import { memoize } from './memoize.ts';
import { gridPages } from './pages.ts';
import { toBibtex } from './provenance.ts';

const open = (files, limits = { files: 10, lines: 100, characters: 1000 }) => {
  const site = { folder: scratch(within('candidates/1', files)), evaluationsFor: () => [] };
  return openCandidate(site, { candidate_digest: 'sha256:1' }, limits);
};
const numbered = (length) => Array.from({ length }, (_, at) => `line ${at + 1}`).join('\n');

test.for([
  ['[a](https://example.org)', '<p><a href="https://example.org" rel="nofollow noopener noreferrer ugc">a</a></p>'],
  ['```js\nlet a<b\n```', '<pre><code><i class=keyword>let</i> a&lt;b\n</code></pre>'],
])('Markdown %#', async ([markdown, html]) => {
  expect(await renderMarkdown(markdown)).toBe(html);
});

test.for([
  ['solution', 'apps', 'Print $a*b$ for `a`.', true],
  ['solution', 'mixed', 'Add them.\n1 2\n3', true],
  ['solution', 'mixed', 'Print $a*b$.', false],
  ['solution', 'apps', '\\problemname{Sum}', false],
  ['exercise', undefined, 'Loops.', false],
])('for the task %s, a brief of the format %s, %j, is plain text: %s', ([task, format, brief, isPlain]) => {
  expect(isPlainBrief(brief, { task, dataset: { benchmark: format && { format } } })).toBe(isPlain);
});

test('a large data file is cut, crowds out no program, and gets no link to a line that is not shown', () => {
  const { files } = open({ 'solution/a.txt': numbered(5000), 'tests/b.py': numbered(10), 'tests/c.bin': '\0\0\0' });
  expect(files.map(({ lines, isCut }) => [lines, isCut])).toEqual([
    [45, true],
    [10, false],
    [0, false],
  ]);
  const hrefs = [45, 46].map((line) => linkTo({ file: 'solution/a.txt', line }, files).href);
  expect([...hrefs, linkTo({ file: 'gone' }, files).href]).toEqual(['#f1-45', '#f1', undefined]);
  expect(open({ a: '1', b: '22', 'statement.md': '333' }, { files: 2, lines: 9, characters: 99 })).toMatchObject({
    files: [{ path: 'statement.md' }, { path: 'a' }],
    leftOut: 1,
  });
});

test('the diff of starter and solution has three lines of context, and leaves out equal files', async () => {
  const { changed } = open({
    ...within('starter', { a: numbered(9), same: 'x' }),
    ...within('solution', { a: numbered(9).replace('line 5', '<'), same: 'x', added: 'y' }),
  });
  expect(
    (await starterToSolution(changed)).map(({ path, lines }) => [path, lines.map(({ html }) => html).join('|')]),
  ).toEqual([
    ['added', '+y'],
    ['a', '⋯| line 2| line 3| line 4|-line 5|+&lt;| line 6| line 7| line 8|⋯'],
  ]);
});

test('within a mutant, only the change is marked', () => {
  expect(readPatch('-if a <= b:\n+if a < b:\n').map(({ html }) => html)).toEqual([
    '-if a <mark>&lt;=</mark> b:',
    '+if a <mark>&lt;</mark> b:',
  ]);
});

test('systems that lie far apart get a logarithmic axis, also when one costs nothing', () => {
  const draw = (...costs) =>
    scatter(costs.map((cost) => ({ key: 'A', rate: 1, low: null, high: null, used: { low: cost, high: cost } })));
  const places = (svg) => [...svg.matchAll(/cx="([\d.]+)%"/g)].map(([, x]) => Number(x));
  expect([places(draw(0.1, 1, 10)), places(draw(0, 1, 4)), places(draw(0, 0)), places(draw(0, 0.1, 1, 10))]).toEqual([
    [0, 50, 100],
    [0, 25, 100],
    [0, 0],
    [0, 14, 57, 100],
  ]);
});

test('of unplanned contrasts, the first page has that of the two highest rates, whatever it shows', () => {
  const contrasts = ['ab', 'ac', 'bc'].map(([a, b]) => ({
    a,
    b,
    exploratory: true,
    better: a === 'a' ? b : null,
    difference: 0,
    p_adjusted: 1,
  }));
  const summary = { systems: [...'cba'].map((id) => ({ id })), contrasts, confidence: 0.95 };
  expect(featuredClaims(orderedClaims(summary))).toMatchObject([contrasts[2]]);
  expect([...'cba'].map((id) => beatenBy(id, summary))).toEqual([['a'], ['a'], []]);
});

test('of four planned contrasts the first page has three, and the last too if it shows a difference', () => {
  const featured = (last) => {
    const [good, bad] = ['S S S S S S S S', 'x x x x x x x x'];
    const contrasts = [...'bcde'].map((other) => ['a', other]);
    const analysis = { primary: 'e', confidence: 0.95, contrasts, strata: [] };
    const { summary } = side({ a: good, b: good, c: good, d: good, e: last ? bad : good }, { analysis });
    return featuredClaims(orderedClaims(summary)).map(({ claim }) => claim);
  };
  expect([featured(false).length, featured(true).slice(3)]).toEqual([3, ['a is better than e.']]);
});

test('the grid has every case once, the hardest first, in pages of about 1,200 attempts', () => {
  const plan = { cases: [...'abcde'].map((id) => ({ id })), systems: [{}, {}], repetitions: 300 };
  const attempts = [...'aab'].map((id) => ({ case: id, outcome: 'success' }));
  expect(gridPages({ plan, attempts }).map((page) => page.map(({ id }) => id).join(''))).toEqual(['cd', 'eb', 'a']);
});

test('a file that a browser could take for a page is not offered as a single download', () => {
  const folder = scratch({
    'a.json': '{ "a": "<b>" }',
    'dictionary.csv': ' <html>',
    'README.md': 'x',
    SHA256SUMS: '0',
  });
  write(join(folder, 'candidates'), { 'b.json': '{}' });
  expect(looseFiles(folder)).toEqual(['a.json', 'SHA256SUMS']);
});

test('the citation names the authors, and escapes what TeX would read', () => {
  const citation = { authors: [{ family_names: 'Li', given_names: 'A' }, { name: 'R&D' }] };
  const manifest = { last_record_at: '2030-01-02', exgen_version: '1', kind: 'exploratory' };
  expect(toBibtex({ title: '50% }', manifest, plan: { id: 'a', digest: 'd', citation } })).toContain(
    '@misc{a,\n  author = {Li, A and {R\\&D}},\n  title = {{50\\% \\}}},\n  year = {2030},',
  );
});

test('work on a text is done once, until more recent texts push it out', () => {
  const seen = [];
  const work = memoize((text) => seen.push(text[0]));
  const [a, b, c] = [...'abc'].map((letter) => letter.repeat(900_000));
  for (const text of [a, b, a, c, a, b]) work(text);
  expect(seen).toEqual([...'abcb']);
});
