import { expect, test } from 'vitest';
import { applyEdits } from '../../core/syntax/edits.ts';
import { walk } from '../../core/syntax/nodes.ts';
import { withTree } from '../../core/syntax/parse.ts';
import { syntax } from './index.ts';
import { slips } from './slips.ts';

test.for([
  ['a ?? 1', 'a || 1'],
  ['a ??= 1', 'a ||= 1'],
  ['a.b === undefined', '!a.b'],
  ["typeof a !== 'undefined'", '!!a'],
  ['a == null', 'a === null'],
  ['a - b === 0', '!(a - b)'],
  ['k in o', 'o[k]'],
  ['Object.hasOwn(o, k)', 'o[k]'],
  ['a.indexOf(x) !== -1', 'a.indexOf(x) > 0'],
  ['a?.b', 'a.b'],
  ['a?.[0]', 'a[0]'],
  ['((x % n) + n) % n', '(x % n)'],
  ['n % 2 !== 0', 'n % 2 === 1'],
  ['a.sort((x, y) => x - y)', 'a.sort()'],
  ['a.sort((x, y) => y - x)', 'a.sort().reverse()'],
  ['a.reduce(add, 0)', 'a.reduce(add)'],
  ['a.flat(Infinity)', 'a.flat()'],
  ['[...new Set(a)]', '[...a]'],
  ['Math.max(...a)', 'Math.max(0, ...a)'],
  ['Math.min(...a)', 'Math.min(...[...a].slice(1))'],
  ['Math.min(a, 9)', '(a)'],
  ['Number(s)', 'parseInt(s)'],
  ["s.padStart(2, '0')", 's'],
  ['s.split(/\\s+/)', "s.split(' ')"],
  ['/^[a-z]+$/gi', '/^[a-z]+/gi'],
  ['/^[a-z]+$/gi', '/^[a-z]+$/i'],
  ['x = await f()', 'x = f()'],
  ['switch (a) { case 1: f(); break; default: g(); }', 'switch (a) { case 1: f(); ; default: g(); }'],
])('for `%s` a student writes `%s`', async ([code, slip]) => {
  const edits = await withTree(syntax, 'a.js', code, (root) => [...walk(root)].flatMap((node) => slips.others(node)));
  const programs = edits.map(([, edit]) => applyEdits(code, [edit]));
  expect(programs).toContain(slip);
  for (const program of programs) expect(() => new Function(`async () => { ${program} }`), program).not.toThrow();
});
