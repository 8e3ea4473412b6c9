import { expect, test } from 'vitest';
import { applyEdits, findSlips } from '../../index.ts';

async function slipsOf(body) {
  const [head, tail] = ['class A { Object f(int[] xs, List<String> names, String s, int n) { ', ' } }'];
  const text = head + body + tail;
  return (await findSlips('A.java', text)).map((edit) => applyEdits(text, [edit]).slice(head.length, -tail.length));
}

test.each([
  ['return s.equals("a");', 'return (s == "a");'],
  ['return n % 2 != 0;', 'return n % 2 == 1;'],
  ['return (double) n / 2;', 'return (double) (n / 2);'],
  ['return Math.floorMod(n, 7);', 'return ((n) % (7));'],
  ['long sum = 0L; sum += n;', 'int sum = 0; sum += n;'],
  ['names.add(s);', 'names.add(0, s);'],
  ['return a.isBefore(b);', 'return !a.isAfter(b);'],
  ['return s.matches("[a-z0-9]{2,9}");', 'return s.matches("[a-z0-9]{2,8}");'],
  ['return s.matches("[a-z0-9]+");', 'return s.matches("[a-z]+");'],
  ['for (int x : xs) g(x);', 'for (int x : java.util.Arrays.copyOfRange(xs, Math.min(1, xs.length), xs.length)) g(x);'],
  ['for (String x : names) g(x);', 'for (String x : names.stream().skip(1).toList()) g(x);'],
])('%s becomes %s', async (right, wrong) => {
  expect(await slipsOf(right)).toContain(wrong);
});

test('what is iterated keeps its ends where its type is not known', async () => {
  expect((await slipsOf('for (int x : other()) g(x);')).filter((code) => !code.includes('x : other())'))).toEqual([]);
});
