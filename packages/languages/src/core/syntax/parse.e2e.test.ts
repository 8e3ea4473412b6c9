import { expect, test } from 'vitest';
import { readSymbols } from './queries.ts';

const declared = async (path, text) => (await readSymbols(path, text)).declarations.map(({ name }) => name);
const ambiguous = (times) => `f(1)\n${'<tr><td>'.repeat(times)}x`;

test("text that overflows the parser's usual stack is parsed, and so is the next file", async () => {
  expect(await declared('a.ts', ambiguous(1200))).toEqual([]);
  expect(await declared('a.py', 'def f(): pass')).toEqual(['f']);
});

test.for([
  ['overflows any stack', 'a.ts', ambiguous(100_000)],
  ['takes quadratic time', 'a.js', `f(1)\n${'**a*'.repeat(20_000)}x`],
])('text that %s is refused, and the files beside it are parsed', { timeout: 120_000 }, async ([, path, text]) => {
  const [bad, beside] = await Promise.allSettled([declared(path, text), declared(path, 'function g() {}')]);
  expect(bad.reason).toMatchObject({ kind: 'input', message: expect.stringContaining('too garbled') });
  expect([beside.value, await declared('a.py', 'def f(): pass')]).toEqual([['g'], ['f']]);
});
