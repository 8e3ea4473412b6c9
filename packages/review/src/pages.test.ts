import { EXERCISE, tree } from '@exgen/testing/files';
import { expect, test } from 'vitest';
import { toItemView } from './item-view.ts';
import { itemPage } from './pages.ts';

test('a rater sees the maths and tasks of a statement, and plain text as it is, in a page that loads nothing', async () => {
  const candidate = tree({ ...EXERCISE, 'statement.md': '[task][Halve](halves())\nReturn $\\frac{n}{2}$.' });
  const view = toItemView('i', { brief: '-----Input-----\n*a*' }, candidate);
  const page = await itemPage(view, { rubric: [], items: [view] });
  expect(page).toMatch(/<pre>\n-----Input-----\n\*a\*<\/pre>.*<strong>Halve<\/strong>.*<mfrac>/s);
  expect(page).toContain('math.tml-display');
  expect(page).not.toContain('@font-face');
});
