import { expect, test } from 'vitest';
import { rewrite } from './rewrites.ts';

test.for([
  ['a.py', 'layout', 'x = 1\ny = f(x, "a, b = c")', 'x  =  1\n\ny  =  f(x,  "a, b = c")\n'],
  [
    'a.py',
    'comments',
    '#!/bin/python\ndef f():\n  return 1 # one',
    '#!/bin/python\ndef f():\n  # ...\n  return 1  \n# ...\n',
  ],
  ['a.py', 'locals', 'def f(a):\n  n = a.n\n  return g(n=n)', 'def f(a):\n  v0 = a.n\n  return g(n=v0)'],
  ['a.py', 'privates', 'def _g(self):\n  self._n = _g(p._replace())', 'def _p0(self):\n  self._p1 = _p0(p._replace())'],
  [
    'a.js',
    'locals',
    'function f(a) { const { n } = a; return { n }; }',
    'function f(a) { const { n: v0 } = a; return { n: v0 }; }',
  ],
  [
    'a.js',
    'privates',
    'function g() {}\nfunction f() { g(); }\nmodule.exports = { f };',
    'function p0() {}\nfunction f() { p0(); }\nmodule.exports = { f };',
  ],
  [
    'A.java',
    'privates',
    'class A { private int n; int n() { return this.n; } }',
    'class A { private int p0; int n() { return this.p0; } }',
  ],
  ['a.c', 'locals', 'int f(S s) { int n = s.n; return n; }', 'int f(S s) { int v0 = s.n; return v0; }'],
])('%s: %s of %j', async ([path, kind, text, expected]) => {
  expect((await rewrite(path, text, kind, () => true)).text).toBe(expected);
});

test.for([
  ['a.py', 'locals', 'n = 0\ndef f():\n  global n\n  n = 1'],
  ['a.py', 'locals', 'def f(n):\n  n = 1'],
  ['a.py', 'locals', 'def f():\n  n = 1\n  return f"{n=}"'],
  ['a.py', 'locals', 'def f():\n  n = 1\n  return "{n}".format(**locals())'],
  ['A.java', 'locals', 'class A { int n; void f() { n++; int n = 1; } }'],
  ['A.java', 'privates', 'class A { private void f() {} public void f(int n) {} }'],
  ['A.java', 'privates', 'class A { private void f() { other.f(); } }'],
  ['a.js', 'privates', 'const f = () => 1;\nexport { f };'],
  ['a.c', 'locals', '#define NEXT() n++\nint f(void) { int n = 0; NEXT(); return n; }'],
])('%s: %s stay where renaming would change the program: %j', async ([path, kind, text]) => {
  expect(await rewrite(path, text, kind, () => true)).toEqual({ text, renamed: [] });
});
