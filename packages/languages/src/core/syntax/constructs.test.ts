import { expect, test } from 'vitest';
import { constructsIn } from './constructs.ts';

const found = (path, text) => constructsIn(new Map([[path, text]]));
const java = (members) => `class A { ${members} }`;

test.for([
  ['a.py', '# while, class\nx = "for a in b: try"', ''],
  ['a.py', 'for a in b:\n  while a: pass', 'loops for while nested-loops'],
  ['a.py', 'class A(B, ABC): pass', 'classes inheritance interfaces abstract-classes'],
  ['a.py', 'class A(enum.Enum): pass\n@dataclass\nclass B(Generic[T]): pass', 'classes generics enums records'],
  [
    'a.py',
    'import re\nx = sorted({a: 1 for a in map(lambda b: {b}, c)})',
    'streams lambdas comprehensions regex maps sets sorting',
  ],
  ['a.py', 'async def f():\n  if a: raise E\n  yield []', 'conditionals functions exceptions generators async lists'],
  [
    'A.java',
    java('static void f() { do { switch (a) {} } while (b); }'),
    'loops do-while conditionals switch functions',
  ],
  [
    'A.java',
    'abstract class A<T> extends B implements C { int n; enum E {} record R() {} }',
    'classes inheritance interfaces abstract-classes generics enums records',
  ],
  ['A.java', java('static Map<K, List<V>> m = a.stream().sorted().map(b -> b);'), 'streams lambdas lists maps sorting'],
  [
    'a.js',
    'class A extends B { async *f() { try { yield /a/; } finally {} } }',
    'functions classes inheritance exceptions generators async regex',
  ],
  [
    'a.ts',
    'interface I<T> {}\nenum E {}\nnew Set([a].filter((b) => b));',
    'interfaces generics enums streams lambdas lists sets',
  ],
  ['a.c', 'struct s { int *p; int a[2]; }; enum e { X };', 'enums records structs pointers lists'],
])('%s: %j', async ([path, text, expected]) => {
  const sure = [...(await found(path, text))].filter(([, places]) => places.some(({ isSure }) => isSure));
  expect(sure.map(([construct]) => construct).join(' ')).toBe(expected);
});

test.for([
  ['a.py', 'def f(): f()', [true]],
  ['a.py', 'def f(): g()\ndef g(): f()\ndef h(): f()', [true, true]],
  ['a.py', 'class A:\n  def sum(self): return sum(self.a) + super().sum()', []],
  ['a.py', 'class A:\n  def size(self): return self.rest.size()', [false]],
  ['a.js', 'const f = (n) => n.map((m) => f(m));', [true]],
  ['A.java', java('int f(int a) { return f(a, 0); } int f(int a, int b) { return b; }'), []],
  ['A.java', java('int f(int a) { return f(a, 0); } int f(int a, int b) { return f(b, a); }'), [true]],
  ['A.java', java('int f(int a) { return f(1L); } int f(long a) { return 0; }'), [false]],
  ['a.c', 'int f(int n) { return f(n - 1); }', [true]],
])('%s: recursion in %j', async ([path, text, sure]) => {
  expect((await found(path, text)).get('recursion').map(({ isSure }) => isSure)).toEqual(sure);
});
