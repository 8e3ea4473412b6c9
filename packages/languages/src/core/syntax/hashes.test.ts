import { mayShowHashes } from '@exgen/syntax';
import { expect, test } from 'vitest';

const own = new Set(['fares']);

test.for([
  'x = {"a", "b"}',
  'x = {c for c in "ab"}',
  'x = list(set("ab"))',
  'x = defaultdict(frozenset)',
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
  expect(await mayShowHashes('a.py', text, own)).toBe(true);
});

test.for([
  'x = {"a": 1, "set": {}}  # set',
  'for k, v in a.items(): pass',
  'x = [k for k in a.keys()] + sorted(a.items())',
  'self.items = []',
  'import fares, collections.abc as abc\nfrom unittest import mock\nfrom . import other',
])('it cannot in %j', async (text) => {
  expect(await mayShowHashes('a.py', text, own)).toBe(false);
});

test('it may in a language that has no rule', async () => {
  expect(await mayShowHashes('a.js', '', own)).toBe(true);
});
