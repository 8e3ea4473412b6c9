import { tree } from '@exgen/testing/files';
import { needs } from '@exgen/testing/needs';
import { expect, onTestFinished, test } from 'vitest';
import { openCompiler } from './compiler.ts';
import { findJdk } from './jdk.ts';
import { defaultJars } from './libraries.ts';

test('a warm compiler gives the bytes and the errors that a new one gives', async (context) => {
  await needs(context, 'junit', 'sandbox');
  const library = await defaultJars();
  const compiler = await openCompiler(await findJdk(), library, { isolation: 'sandbox', memoryBytes: 2 ** 29 });
  onTestFinished(compiler.close);
  const compile = (files, shape = []) =>
    compiler.compile(tree(files), { source: Object.keys(files), library, option: ['-g'], shape });
  const program = (body) => ({
    'p/A.java': `package p; class A { enum E { X, Y } static Object f(E e) { ${body} } }`,
    'p/B.java': 'package p; record B(int n) { static final int N = 2; Object g() { return A.f(A.E.X); } }',
  });
  const outcomes = [];
  for (const body of [
    'class L {} return new L() {};',
    'return new L();',
    'switch (e) { case Y: return B.N; default: return (Runnable) () -> new B(1); }',
    'return 1; return 2;',
    'return 1;',
    'return 2;',
  ]) {
    const warm = await compile(program(body), ['same']);
    expect(warm).toEqual(await compile(program(body)));
    outcomes.push(warm.classes?.length ?? warm.errors[0].message.split('\n')[0]);
  }
  expect(outcomes).toEqual([5, 'cannot find symbol', 4, 'unreachable statement', 3, 3]);
  const stranger = await compile({ 'p/C.java': 'package p; class C { B b; }' }, ['other']);
  expect(stranger.errors).toMatchObject([{ file: 'p/C.java', message: expect.stringContaining('class B') }]);
});
