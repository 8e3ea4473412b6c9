import { expect, test } from 'vitest';
import { applyEdits } from './edits.ts';
import { findMutations } from './mutants.ts';
import { withSyntax } from './queries.ts';

async function mutantsOf(path, text, kind) {
  const { mutants, guts } = await findMutations(path, text);
  const edits = kind === 'gutted' ? [...guts.values()].flat() : mutants.filter((each) => !kind || each.kind === kind);
  return edits.map((edit) => applyEdits(text, [edit]));
}

test.for([
  ['a.py', 'x = a <= b', 'boundary', ['x = a < b']],
  ['a.py', 'x = [a for a in b if a]', 'condition', ['x = [a for a in b if not (a)]']],
  ['a.py', 'x = a not in b and -c', 'operator', ['x = a not in b or -c', 'x = a in b and -c', 'x = a not in b and c']],
  [
    'a.py',
    'x = (9, 1_000, 0.5, r"a", "", True)',
    'constant',
    ['(10,', ' 500,', '0.25', 'r""', '"x"', 'False'].map((to) => expect.stringContaining(to)),
  ],
  ['a.py', 'x = sorted(a.strip(), key=f)', 'call', ['x = list(a.strip())', 'x = sorted(a, key=f)']],
  ['a.py', 'x = a\nx = b', 'statement', ['x = a\npass']],
  [
    'a.py',
    'def f():\n  "Doc"\n  return a < b',
    'gutted',
    ['pass', 'return True', 'return False'].map((body) => `def f():\n  "Doc"\n  ${body}`),
  ],
  ['a.js', 'let x = a+-b', 'operator', ['let x = a- -b', 'let x = a+b']],
  [
    'a.js',
    'function f() { if (a) return b; return c; }',
    'return',
    ['function f() { if (a) return undefined; return c; }', 'function f() { if (a) return b; return undefined; }'],
  ],
  [
    'a.ts',
    'const f = (): number[] => g()',
    'gutted',
    ['const f = (): number[] => {  }', 'const f = (): number[] => { return []; }'],
  ],
  ['A.java', 'class A { long x = 18014398509481986L; }', 'constant', ['class A { long x = 9007199254740993L; }']],
  [
    'A.java',
    'class A { String f() { return s; } }',
    'gutted',
    ['null', '""'].map((value) => `class A { String f() { return ${value}; } }`),
  ],
  ['a.c', 'long f(int a) { return a; }', 'gutted', ['long f(int a) { return (long){0}; return a; }']],
])('%s: %j has these %s mutants', async ([path, text, kind, expected]) => {
  expect(await mutantsOf(path, text, kind)).toEqual(expected);
});

test.for([
  [
    'a.py',
    '"""Doc"""\nfrom a import b\n__all__ = ["f"]\n@cache(3)\ndef f(a: Literal[1]):\n  assert a > 0\n  logging.info("x")',
  ],
  ['a.js', "'use strict';\nconst a = require('a');\nconsole.error('x');\nmodule.exports = a;"],
  ['a.c', '#include "a.h"\nvoid f(int n) { char b[9]; char *p = malloc(n + 1); if (!p) return; free(p); }'],
])('%s: what no test can see is left alone', async ([path, text]) => {
  expect(await mutantsOf(path, text)).toEqual([]);
});

test.for([
  ['a.py', 'if a > b:\n  b = a'],
  ['a.js', 'x = a > b ? a : b'],
  ['A.java', 'class A { void f() { if (a > b) { b = a; } } }'],
])('%s: the boundary of a maximum makes no difference', async ([path, text]) => {
  expect(await mutantsOf(path, text, 'boundary')).toEqual([]);
});

test.for([
  [
    'a.py',
    'def f(a):\n  for b in a:\n    if b is not None: continue\n    yield f"{b + 1:>3} {a[\'k\']}"\n  raise E("no")',
  ],
  ['a.js', 'function f(a) { for (;;) { if (!a) break; else a = `x`.trim() + a ** 2; } do a--; while (a >= 1n) }'],
  [
    'A.java',
    "class A { int f(int a) { switch (a) { case 1 -> g('x'); } for (;;) if (a++ > 0) throw new E(); else return -a; } }",
  ],
  ['a.c', 'int f(int a) { while (a-- > 0) if (a & 1) continue; else g("x", abs(a)); return a ? -1 : 2u; }'],
])('%s: every mutant parses', async ([path, text]) => {
  const all = [...(await mutantsOf(path, text)), ...(await mutantsOf(path, text, 'gutted'))];
  expect(all.length).toBeGreaterThanOrEqual(8);
  for (const mutant of all) expect(await withSyntax(path, mutant, (_, root) => root.hasError), mutant).toBe(false);
});
