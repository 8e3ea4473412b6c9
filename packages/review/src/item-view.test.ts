import { EXERCISE, tree } from '@exgen/testing/files';
import { expect, test } from 'vitest';
import { findBlindingLeak } from './blinding.ts';
import { toItemView } from './item-view.ts';
import { readReply } from './judge-prompt.ts';
import { itemPage } from './pages.ts';
import { RUBRIC } from './rubric.ts';

const view = (files, brief = 'A brief') => toItemView('item', { brief }, tree({ ...EXERCISE, ...files }));
const pageOf = (files) => itemPage(view(files), { rubric: RUBRIC, items: [{ id: 'item' }] });

test("a candidate's text runs nothing and loads nothing", async () => {
  const page = await pageOf({
    'statement.md': '# Top\n\n<script>a()</script>\n\nList<T> ![<b>plot](picture.png) [link](javascript:a())',
    'exercise.json': '{ "title": "<script>", "language": "c" }',
    'starter/<script>.c': '</pre><script>',
  });
  expect(page).not.toMatch(/<script|<img|javascript:|picture\.png/);
  for (const text of ['<h3>Top</h3>', 'List&lt;T&gt; [image: &lt;b&gt;plot] <span>link</span>', '&lt;/pre&gt;'])
    expect(page).toContain(text);
});

test('what is too long or no text is left out, and the page says so', async () => {
  const many = Array.from({ length: 20 }, (_, at) => [`tests/${at}.in`, 'x'.repeat(60_000)]);
  const page = await pageOf({ 'starter/a.bin': Buffer.of(0, 0, 1), ...Object.fromEntries(many) });
  expect(page.length).toBeLessThan(420_000);
  for (const text of ['Not text (3 bytes).', 'by 10,000 characters', 'by 60,000 characters'])
    expect(page).toContain(text);
});

test.each([
  [{ 'solution/double.js': '//\n// by ORCA' }, { name: 'ORCA', file: 'solution/double.js', line: 2 }],
  [{ 'tests/orca_test.js': '' }, { name: 'orca', file: 'tests/orca_test.js', line: null }],
  [{ 'statement.md': 'I am Parrot2.' }, { name: 'Parrot', file: 'statement.md', line: 1 }],
  [
    { 'exercise.json': '{ "title": "served-1", "language": "c" }' },
    { name: 'served-1', file: 'exercise.json', line: null },
  ],
  [{ 'statement.md': 'In Majorca, at the zoo.', 'notes.txt': 'orca' }, undefined],
])('a name of its own system or model gives a candidate away: %j', (files, found) => {
  const attempt = { attempt_id: 'a.orca.1', system: 'orca', model: 'served-1' };
  const systems = [{ id: 'orca', parameters: { model: 'zoo/parrot-7b' } }];
  expect(findBlindingLeak(view(files, 'About a zoo'), [attempt], systems)).toEqual(found && { item: 'item', ...found });
});

test("a judge's last answer counts, and only a whole one", () => {
  const answer = (clarity) =>
    JSON.stringify({ comment: 'f() {}', clarity, difficulty: '3', Fit_to_brief: 5, fit_for_students: true });
  const read = (text, ending = 'whole') => readReply({ text, ending }, RUBRIC);
  expect(read(`At first ${answer(1)}, but:\n\`\`\`json\n${answer(4)}\n\`\`\` {done}`)).toEqual({
    levels: { clarity: 4, difficulty: 3, fit_to_brief: 5, fit_for_students: 1 },
    comment: 'f() {}',
    problem: null,
  });
  expect([read(answer(9)), read(answer(4), 'truncated'), read('{'.repeat(1e6))].map(({ problem }) => problem)).toEqual([
    'The reply gives no level for clarity.',
    'The reply was truncated.',
    'The reply contains no JSON object with the criteria.',
  ]);
});
