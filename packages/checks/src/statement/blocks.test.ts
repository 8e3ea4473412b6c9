import { expect, test } from 'vitest';
import { readBlocks, sentencesIn, spansIn } from './blocks.ts';

test('a block has its line, the headings above it and the sentence before it', async () => {
  const statement = '# Title\n\n## Part\n\nRead **this**. Then <code>run</code>:\n\n```Py\nf(1)\n```\n';
  expect((await readBlocks(statement)).slice(2)).toMatchObject([
    { kind: 'prose', line: 5, text: 'Read this. Then `run`:', headings: ['Part'] },
    { kind: 'code', line: 8, text: 'f(1)', tag: 'py', lead: 'Then `run`:' },
  ]);
});

test.for([
  ['Markdown', '| a | b |\n|-|-|\n| `x \\| y` | 2*3*4 &lt; 25 |'],
  [
    'HTML',
    '<table><tr><th>a</th><th>b</th></tr>\n<tbody>\n<tr><td><code>x | y</code></td><td>2*3*4 &lt; 25</td></tr></table>',
  ],
])('a table in %s has the cells that a student sees', async ([, statement]) => {
  expect((await readBlocks(statement))[0].rows).toEqual([
    { line: 1, cells: ['a', 'b'] },
    { line: 3, cells: ['`x | y`', '2*3*4 < 25'] },
  ]);
});

test('a sentence does not end inside code, quotes or an abbreviation', () => {
  const sentences = sentencesIn({ text: 'Say "Hi. Bye", e.g. with `a. b`.\nThen use\n`c`.', line: 4 });
  expect(sentences.map(({ line }) => line)).toEqual([4, 5]);
  expect(sentences.flatMap(spansIn)).toMatchObject([
    { code: 'a. b', line: 4, after: '.' },
    { code: 'c', line: 6, before: 'Then use ' },
  ]);
});
