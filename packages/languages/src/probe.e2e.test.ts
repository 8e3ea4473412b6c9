import { tree } from '@exgen/testing/files';
import { needs } from '@exgen/testing/needs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { LANGUAGES, openProbe } from './index.ts';

const LIMITS = { timeLimitMs: 10_000 };
const number = (text) => ({ kind: 'number', text });

const COUNTER = ['const c = new Counter()', 'c.add(2)', 'c.add(3)'];
const SCRIPT = `export function fee(age) { if (age < 0) throw new RangeError('negative'); return age <= 60 ? 2 : 4; }
export function greet() { console.log('hi'); }
export function spin() { for (;;); }
export class Counter { total = 0; add(n) { return (this.total += n); } }`;
const SCRIPT_ECHO =
  'const n = Number(await Bun.stdin.text());\nif (n < 0) throw new Error("negative");\nconsole.log(n * 2);';
const C_ECHO =
  '#include <stdio.h>\nint main(void) { int n; scanf("%d", &n); if (n < 0) return 3; printf("%d\\n", n * 2); }';

/** For each language: a program that doubles a number on stdin and fails on a negative one, and a program to call. */
const PROGRAMS = {
  python: {
    tools: ['pytest'],
    stdin: 'n = int(input())\nassert n >= 0\nprint(n * 2)\n',
    file: 'fees.py',
    source: `def fee(age):
    if age < 0: raise ValueError("negative")
    return 2 if age <= 60 else 4
def greet(): print("hi")
def spin():
    while True: pass
class Counter:
    total = 0
    def add(self, n):
        self.total += n
        return self.total
`,
    error: 'ValueError',
    sequence: ['c = Counter()', 'c.add(2)', 'c.add(3)'],
  },
  javascript: {
    tools: [],
    stdin: SCRIPT_ECHO,
    file: 'fees.js',
    source: SCRIPT,
    error: 'RangeError',
    sequence: COUNTER,
  },
  typescript: {
    tools: [],
    stdin: SCRIPT_ECHO,
    file: 'fees.ts',
    source: SCRIPT.replace('(age)', '(age: number)'),
    error: 'RangeError',
    sequence: COUNTER,
  },
  java: {
    tools: ['junit'],
    stdin: `class Main { public static void main(String[] args) {
      int n = new java.util.Scanner(System.in).nextInt();
      if (n < 0) throw new IllegalStateException();
      System.out.println(n * 2); } }`,
    file: 'Fees.java',
    source: `class Fees {
      static int fee(int age) { if (age < 0) throw new IllegalArgumentException("negative"); return age <= 60 ? 2 : 4; }
      static void greet() { System.out.println("hi"); }
      static int spin() { while (true) {} }
      int total;
      int add(int n) { return total += n; } }`,
    owner: 'Fees.',
    error: 'IllegalArgumentException',
    sequence: ['Fees c = new Fees()', 'c.add(2)', 'c.add(3)'],
  },
  c: {
    tools: ['cc'],
    stdin: C_ECHO,
    file: 'fees.c',
    source: `#include <stdio.h>
      #include <stdlib.h>
      int fee(int age) { if (age < 0) abort(); return age <= 60 ? 2 : 4; }
      void greet(void) { puts("hi"); }
      int spin(void) { for (;;); }
      int add(int *total, int n) { return *total += n; }`,
    sequence: ['int c = 0', 'add(&c, 2)', 'add(&c, 3)'],
  },
  cpp: {
    tools: ['c++'],
    stdin: C_ECHO,
    file: 'fees.hpp',
    source: `#include <iostream>
      #include <stdexcept>
      inline int fee(int age) { if (age < 0) throw std::invalid_argument("negative"); return age <= 60 ? 2 : 4; }
      inline void greet() { std::cout << "hi\\n"; }
      inline int spin() { for (volatile int turns = 0;; turns = 1); }
      struct Counter { int total = 0; int add(int n) { return total += n; } };`,
    error: 'invalid_argument',
    sequence: ['Counter c', 'c.add(2)', 'c.add(3)'],
  },
};

async function open(context, language, files) {
  await needs(context, 'sandbox', ...PROGRAMS[language].tools);
  const exercise = { settings: { title: 'Fees', language }, solution: tree(files), tests: tree({}) };
  const probe = openProbe(exercise, { isolation: 'sandbox', memoryBytes: 2 ** 30 });
  onTestFinished(() => probe[Symbol.asyncDispose]());
  return (inputs, program = files, limits = LIMITS) => probe.run(tree(program), inputs, limits);
}

describe.for(LANGUAGES.filter(({ id }) => id in PROGRAMS))('$id', ({ id, mainFile, calls }) => {
  const { stdin, file, source, owner = '', error, sequence } = PROGRAMS[id];
  const call = (code) => ({ calls: [owner + code] });

  test('stdin gives the output, or the crash, of each variant', async (context) => {
    const run = await open(context, id, { [mainFile]: stdin });
    expect(await run([{ stdin: '21\n' }, { stdin: '-1\n' }])).toEqual([
      [{ printed: '42\n' }],
      [{ printed: '', breakdown: 'crash', cause: expect.stringContaining('exited with code') }],
    ]);
    expect(await run([{ stdin: '21\n' }], { [mainFile]: stdin.replace('* 2', '* 3') })).toEqual([
      [{ printed: '63\n' }],
    ]);
    expect(await run([{ stdin: '21\n' }], { [mainFile]: `${stdin}\n)` })).toEqual([[undefined]]);
  });

  if (calls)
    test('calls give values, output and exceptions, and a sequence keeps its object', async (context) => {
      const run = await open(context, id, { [file]: source });
      const [[fee], [thrown], [greeting], counted, [broken]] = await run([
        call('fee(60)'),
        call('fee(-1)'),
        call('greet()'),
        { calls: sequence },
        call('fee(('),
      ]);
      expect(fee).toEqual({ value: number('2'), printed: '' });
      expect(thrown).toMatchObject(
        error
          ? { error: { types: expect.arrayContaining([error]), message: 'negative', isOwn: true } }
          : { breakdown: 'crash' },
      );
      expect(greeting.printed).toBe('hi\n');
      expect(counted.map(({ value }) => value)).toEqual([undefined, number('2'), number('5')]);
      expect(broken).toBeUndefined();
      const [[ofMutant]] = await run([call('fee(60)')], { [file]: source.replace('<= 60', '< 60') });
      expect(ofMutant.value).toEqual(number('4'));
    });

  if (calls)
    test('a call that never ends does not keep the next from running', async (context) => {
      const run = await open(context, id, { [file]: source });
      expect(await run([call('spin()'), call('fee(61)')], undefined, { timeLimitMs: 3000 })).toEqual([
        [{ printed: '', breakdown: 'timeout' }],
        [{ printed: '', value: number('4') }],
      ]);
    });

  if (!calls)
    test('a call is refused', async (context) => {
      const run = await open(context, id, { [mainFile]: stdin });
      await expect(run([call('main()')])).rejects.toThrow(`exgen cannot call a program in ${id}`);
    });
});
