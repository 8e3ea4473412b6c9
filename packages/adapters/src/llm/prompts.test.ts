import { LANGUAGES } from '@exgen/languages';
import { scratch } from '@exgen/testing/files';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { reviewParameters } from './parameters.ts';
import { fill, readPrompt, unknownTags } from './prompts.ts';

const TEMPLATE = 'Résous :\n{{#title}}\n# {{title}}\n{{/title}}\n{{brief}}\n';

test.for([
  ['a byte-order mark and CRLF', `\uFEFF${TEMPLATE.replaceAll('\n', '\r\n')}`],
  ['UTF-16', Buffer.from(`\uFEFF${TEMPLATE}`, 'utf16le')],
])('a prompt that was saved with %s asks the same', ([, content]) => {
  const template = readPrompt('', scratch({ 'mon modèle.md': content }), 'mon modèle.md');
  expect(fill(template, { title: 'T', brief: 'B' })).toBe('Résous :\n# T\nB');
});

test('a prompt in a code page is refused', () => {
  const folder = scratch({ 'p.md': Buffer.from(TEMPLATE, 'latin1') });
  expect(reviewParameters({ prompt_file: 'p.md' }, 'solution', folder)).toMatchObject([
    { message: expect.stringContaining('p.md: The file is not UTF-8'), suggestion: 'Save it as UTF-8.' },
  ]);
});

test('a tag in another spelling is a mistake with its line, and code in braces is none', () => {
  const folder = scratch({ 'p.md': '{{brief}} int[][] a = {{A}};\n\n{{Title}} {{  language }}' });
  expect(reviewParameters({ prompt_file: 'p.md' }, 'solution', folder)).toMatchObject([
    { message: 'p.md:3 has {{Title}}, {{  language }}, which cannot be filled.' },
  ]);
});

test('a template without stray tags leaves none behind, and a value is never read as a template', async () => {
  const text = fc.string({
    unit: fc.constantFrom('{{title}}', '{{#title}}', '{{/title}}', '{{brief}}', '$&', '\n', 'a'),
    maxLength: 6,
  });
  await fc.assert(
    fc.property(text, text, fc.constantFrom('T', ''), (template, brief, title) => {
      fc.pre(unknownTags(template, ['brief', 'title']).length === 0);
      const marked = fill(template, { title, brief: '§' });
      expect(marked).not.toContain('{{');
      expect(fill(template, { title, brief: `<${brief}>` })).toBe(marked.replaceAll('§', () => `<${brief}>`));
    }),
    { seed: 1, numRuns: 300 },
  );
});

// The table is kept in the file, which coding agents read as it is. `vitest -u` writes it.
test('the description of a bundle says how each language is tested', async () => {
  expect(LANGUAGES.filter(({ frameworks, testGuide }) => frameworks.length > 0 && !testGuide)).toEqual([]);
  const rows = LANGUAGES.map(({ id, testGuide = 'Only input and output files' }) => `| \`${id}\` | ${testGuide} |\n`);
  const derived = readPrompt('bundle').replace(/(?<=^\| --- \| --- \|\n)(\|.*\n)*/m, () => rows.join(''));
  expect(derived).toContain(rows.join(''));
  await expect(derived).toMatchFileSnapshot('../../prompts/bundle.md');
});
