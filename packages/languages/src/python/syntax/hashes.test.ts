import { expect, test } from 'vitest';
import { withTree } from '../../core/syntax/parse.ts';
import { mayShowHashes } from './hashes.ts';
import { syntax } from './index.ts';

const mayShow = (text) => withTree(syntax, 'a.py', text, (root) => mayShowHashes(root, new Set(['fares'])));

test.for([
  'x = {"a", "b"}',
  'x = {c for c in "ab"}',
  'x = list(set("ab"))',
  'x = defaultdict(frozenset)',
  'x = sorted(set(words), key=len)',
  'x = table.sorted({a, b})',
  'x = list({a, b}) == [a, b]',
  'x = set(a).pop() == b',
  'x = sorted({frozenset(a), frozenset(b)})',
  'x = [c for c in {a, b}]',
  'x = f"{hash(name)}"',
  'x = sorted(things, key=id)',
  'x = list(a.keys() - b)',
  'for k in a.keys() & b: pass',
  'view = a.items()',
  'x = common(a.keys(), b)',
  'x = eval(text)',
  'x = getattr(table, name)()',
  'x = reduce(or_, map(dict.keys, tables))',
  'import networkx',
  'import math, os.path as fares',
  'def f():\n    from random import choice',
  'graphs = pytest.importorskip("networkx")',
  'def broken(:',
])('the seed of hashing may show in %j', async (text) => {
  expect(await mayShow(text)).toBe(true);
});

test.for([
  'x = {"a": 1, "set": {}}  # set',
  'for k, v in a.items(): pass',
  'x = [k for k in a.keys()] + sorted(a.items())',
  'self.items = []',
  'x = c in {a, b} and set(a) <= set(b) and len(set(a)) > 1',
  'x = sorted({c for c in text})',
  'import fares, collections.abc as abc\nfrom unittest import mock\nfrom . import other',
])('it cannot in %j', async (text) => {
  expect(await mayShow(text)).toBe(false);
});
