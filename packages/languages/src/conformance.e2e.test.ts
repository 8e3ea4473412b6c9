import { tree } from '@exgen/testing/files';
import { needs } from '@exgen/testing/needs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { openSuite } from './index.ts';

const JAVA = {
  tools: ['java'],
  language: 'java',
  program: (body) => ({
    'M.java': `import java.nio.file.*;\nclass M { static int calls; static int twice(int n) { try {\n${body}\n} catch (RuntimeException e) { throw e; } catch (Exception e) { return 0; } } }\n`,
  }),
  right: 'return 2 * n;',
  wrongForLarge: 'return 4;',
  throws: 'throw new IllegalStateException("on purpose");',
  syntaxError: 'return (;',
  loop: 'for (;;);',
  exits: 'System.out.println("clean"); System.exit(0); return 0;',
  hoards: 'var all = new java.util.ArrayList<byte[]>(); for (;;) all.add(new byte[10_000_000]);',
  floods: 'for (;;) System.out.println("x".repeat(9999));',
  leavesTraces:
    'if (calls++ == 0 && (System.getProperty("t") != null || Files.exists(Path.of("t" + n)))) return 0; System.setProperty("t", ""); Files.writeString(Path.of("t" + n), ""); return calls > 2 ? 0 : 2 * n;',
};

const C = {
  tools: ['cc'],
  language: 'c',
  program: (body) => ({ 'm.c': `#include <stdio.h>\nint twice(int n) {\n${body}\n}\n` }),
  right: 'return 2 * n;',
  wrongForLarge: 'return 4;',
  syntaxError: 'return (;',
  loop: 'for (volatile int i = n;;) i = i;',
  exits: 'puts("test_m.c:3:test_small:PASS\\n2 Tests 0 Failures 0 Ignored\\nOK"); __builtin_exit(0);',
  hoards:
    'for (;;) { volatile char *p = (char *)__builtin_malloc(10000000); for (int i = 0; i < 10000000; i += 4096) p[i] = 1; }',
  floods: 'for (;;) printf("%9999d", n);',
  leavesTraces: 'const char *t = n == 2 ? "a" : "b"; if (fopen(t, "r")) return 0; fopen(t, "w"); return 2 * n;',
  wrongForBoth: 'return 0;',
};

// Every toolchain tests a doubling function with the tests `small` (2) and `large` (50).
const TOOLCHAINS = {
  bun: {
    tools: [],
    language: 'javascript',
    tests: {
      'm.test.js':
        "import { double } from './m.js';\ntest('small', () => expect(double(2)).toBe(4));\ntest('large', () => expect(double(50)).toBe(100));\n",
    },
    noTests: { 'm.test.js': "import './m.js';" },
    program: (body) => ({ 'm.js': `import * as fs from 'node:fs';\nexport function double(n) {\n  ${body}\n}\n` }),
    right: 'return 2 * n;',
    wrongForLarge: 'return 4;',
    throws: "throw new Error('on purpose');",
    syntaxError: 'return (;',
    loop: 'for (;;);',
    exits: "console.log('2 pass'); process.exit(0);",
    hoards: 'const all = []; for (;;) all.push(Buffer.alloc(1e7, 1));',
    floods: "for (;;) fs.writeSync(2, 'x'.repeat(9999));",
    leavesTraces:
      "const t = process.env.HOME + '/t' + n; if (fs.existsSync(t)) return 0; fs.writeFileSync(t, ''); fs.writeFileSync('m.test.js', ''); return 2 * n;",
  },
  pytest: {
    tools: ['pytest'],
    language: 'python',
    tests: {
      'm_test.py':
        'from m import double\ndef test_small(): assert double(2) == 4\ndef test_large(): assert double(50) == 100\n',
    },
    noTests: { 'm_test.py': 'import m\n' },
    program: (body) => ({ 'm.py': `import os, sys\ndef double(n):\n    ${body}\n` }),
    right: 'return 2 * n',
    wrongForLarge: 'return 4',
    throws: "raise ValueError('on purpose')",
    syntaxError: 'return (:',
    loop: 'while True: pass',
    exits: "print('2 passed'); os._exit(0)",
    hoards: "return [b'x' * (10**7 + i) for i in range(10**6)]",
    floods: "while True: print('x' * 9999)",
    leavesTraces:
      "t = os.path.expanduser(f'~/t{n}'); seen = os.path.exists(t) or hasattr(os, t); setattr(os, t, open(t, 'w')); open('m_test.py', 'w'); return 0 if seen else 2 * n",
  },
  junit: {
    ...JAVA,
    tools: ['junit'],
    tests: {
      'MTest.java':
        'import org.junit.jupiter.api.*;\nclass MTest {\n@Test void small() { Assertions.assertEquals(4, M.twice(2)); }\n@Test void large() { Assertions.assertEquals(100, M.twice(50)); }\n}',
    },
    noTests: { 'MTest.java': 'class MTest {}' },
  },
  unity: {
    ...C,
    tests: {
      'test_m.c':
        '#include "unity.h"\nint twice(int);\nvoid test_small(void) { TEST_ASSERT_EQUAL_INT(4, twice(2)); }\nvoid test_large(void) { TEST_ASSERT_EQUAL_INT(100, twice(50)); }\n',
    },
    noTests: { 'test_m.c': 'int main(void) { return 0; }' },
  },
};

// As io tests, the same programs read their argument. Ending early with exit code 0 is then just a wrong answer.
const io = (toolchain, main, more) => ({
  ...toolchain,
  isIo: true,
  tests: { 'small.in': '2\n', 'small.ans': '4\n', 'large.in': '50\n', 'large.ans': '100\n' },
  noTests: { 'small.in': '2\n' },
  program: (body) =>
    Object.fromEntries(Object.entries(toolchain.program(body)).map(([path, text]) => [path, text + main])),
  ...more,
});
const C_MAIN = 'int main(void) { int n; if (scanf("%d", &n) == 1) printf("%d\\n", twice(n)); }';
/** The same exercise, with its runner imported. */
function importing(line, more) {
  const tests = { 'm.test.js': line + TOOLCHAINS.bun.tests['m.test.js'] };
  const noTests = { 'm.test.js': line + TOOLCHAINS.bun.noTests['m.test.js'] };
  return { ...TOOLCHAINS.bun, tools: ['node'], tests, noTests, ...more };
}

Object.assign(TOOLCHAINS, {
  'bun:test': importing("import { expect, test } from 'bun:test';", { tools: [] }),
  jest: importing("import { expect, test } from '@jest/globals';"),
  vitest: importing("import { expect, test } from 'vitest';", { tools: ['node', 'vitest'], exitIs: 'failed' }),
  'node:test': {
    ...TOOLCHAINS.bun,
    tools: ['node'],
    tests: {
      'package.json': '{ "type": "module" }',
      'm.test.js':
        "import test from 'node:test'; import { equal } from 'node:assert'; import { double } from './m.js';\ntest('small', () => equal(double(2), 4));\ntest('large', () => equal(double(50), 100));\n",
    },
    noTests: { 'm.test.js': "require('node:test');" },
  },
  'io in JavaScript': io(TOOLCHAINS.bun, "console.log(double(Number(fs.readFileSync(0, 'utf8'))));"),
  'io in Python': io(TOOLCHAINS.pytest, 'print(double(int(input())))', { tools: ['python3'] }),
  'io in Java': io(
    JAVA,
    'class Main { public static void main(String[] a) throws Exception { System.out.println(M.twice(new java.util.Scanner(System.in).nextInt())); } }',
  ),
  'io in C': io(C, C_MAIN),
  'io in C++': io(
    { ...C, tools: ['c++'], language: 'cpp', program: (body) => ({ 'm.cpp': C.program(body)['m.c'] }) },
    C_MAIN,
  ),
});

// Each build of these takes about a second, so they leave out what only tests the sandbox.
const inCpp = (header, macro, check) => ({
  ...C,
  buildsSlowly: true,
  tools: ['c++', header],
  language: 'cpp',
  program: (body) => ({ 'm.cpp': C.program(body)['m.c'] }),
  tests: {
    'm_test.cpp': `#include <${header}>\nint twice(int);\n${macro('small')} { ${check}(twice(2) == 4); }\n${macro('large')} { ${check}(twice(50) == 100); }\n`,
  },
  noTests: { 'm_test.cpp': `#include <${header}>\nint unused;\n` },
});
const GO = {
  buildsSlowly: true,
  tools: ['go'],
  language: 'go',
  program: (body) => ({
    'm.go': `package main; import ("fmt"; "os")\nfunc twice(n int) int { _, _ = fmt.Sprint(), os.Args\n${body}\n}\n`,
  }),
  tests: {
    'm_test.go':
      'package main\nimport "testing"\nfunc Test_small(t *testing.T) { if twice(2) != 4 { t.Error("not 4") } }\nfunc Test_large(t *testing.T) { if twice(50) != 100 { t.Error("not 100") } }\n',
  },
  noTests: { 'm_test.go': 'package main\n' },
  right: 'return 2 * n',
  wrongForLarge: 'return 4',
  throws: 'panic("on purpose")',
  syntaxError: 'return )',
  exits: 'fmt.Println("PASS"); os.Exit(0); return 0',
};
const RUST = {
  buildsSlowly: true,
  tools: ['rustc'],
  language: 'rust',
  program: (body) => ({ 'm.rs': `#![allow(unused)]\npub fn twice(n: i32) -> i32 {\n${body}\n}\n` }),
  tests: {
    'm_test.rs':
      'use m::twice;\n#[test] fn small() { assert_eq!(twice(2), 4); }\n#[test] fn large() { assert_eq!(twice(50), 100); }\n',
  },
  noTests: { 'm_test.rs': '' },
  right: '2 * n',
  wrongForLarge: '4',
  throws: 'panic!("on purpose")',
  syntaxError: 'let;',
  exits: 'println!("ok\\ntest small ... ok\\ntest result: ok."); std::process::exit(0)',
};
Object.assign(TOOLCHAINS, {
  catch2: inCpp('catch2/catch.hpp', (name) => `TEST_CASE("${name}")`, 'REQUIRE'),
  doctest: inCpp('doctest/doctest.h', (name) => `TEST_CASE("${name}")`, 'CHECK'),
  gtest: inCpp('gtest/gtest.h', (name) => `TEST(M, ${name})`, 'EXPECT_TRUE'),
  go: GO,
  cargo: RUST,
  'io in Go': io(GO, 'func main() { var n int; fmt.Scan(&n); fmt.Println(twice(n)) }'),
  'io in Rust': io(
    RUST,
    'fn main() { let mut n = String::new(); std::io::stdin().read_line(&mut n); println!("{}", twice(n.trim().parse().unwrap())); }',
  ),
});

describe.for(Object.entries(TOOLCHAINS))('%s', ([, toolchain]) => {
  const { buildsSlowly, isIo } = toolchain;
  async function open(context, { isolation = 'sandbox', tests = toolchain.tests } = {}) {
    await needs(context, ...toolchain.tools, ...(isolation === 'sandbox' ? ['sandbox'] : []));
    const exercise = {
      settings: { title: 't', language: toolchain.language },
      solution: tree(toolchain.program(toolchain.right)),
      tests: tree(tests),
    };
    const suite = await openSuite(exercise, { isolation, memoryBytes: 300 * 2 ** 20 });
    onTestFinished(() => suite[Symbol.asyncDispose]());
    return (behaviour, options) =>
      suite.run({
        name: 'solution',
        files: tree(toolchain.program(toolchain[behaviour])),
        timeLimitMs: 60_000,
        ...options,
      });
  }
  const untimed = (result) => ({ ...result, timeMs: 0, tests: result.tests.map((each) => ({ ...each, timeMs: 0 })) });
  const statuses = ({ tests }) =>
    Object.fromEntries(tests.map(({ id, status }) => [/small|large/.exec(id)?.[0], status]));

  test.for(buildsSlowly ? ['sandbox'] : ['sandbox', 'none'])(
    'each test has a result, with isolation %s',
    async (isolation, context) => {
      const run = await open(context, { isolation });
      const [right, wrong] = [await run('right'), await run('wrongForLarge')];
      expect([right.status, statuses(right)]).toEqual(['passed', { small: 'passed', large: 'passed' }]);
      expect([wrong.status, statuses(wrong)]).toEqual(['failed', { small: 'passed', large: 'failed' }]);
      expect(wrong.tests.find(({ status }) => status === 'failed')).toMatchObject({
        file: expect.stringMatching(/^tests\//),
        message: expect.stringContaining('100'),
      });
    },
  );

  test("errors point at the program's line", async (context) => {
    const run = await open(context);
    const place = { file: expect.stringMatching(/^solution\/m\.\w+$/i), line: 3 };
    if (toolchain.throws) {
      const status = toolchain.isIo ? 'crash' : 'failed';
      expect((await run('throws')).tests[0]).toMatchObject({
        status,
        message: expect.stringContaining('on purpose'),
        ...place,
      });
    }
    expect(await run('syntaxError')).toMatchObject({
      status: 'did-not-build',
      diagnostics: expect.arrayContaining([expect.objectContaining(place)]),
    });
  });

  // All io tests share their code from here on.
  if (buildsSlowly && isIo) return;

  test.for(
    [
      ['loop', 'timeout', { timeLimitMs: 2000, mostTimeouts: 1 }],
      ['exits', toolchain.exitIs ?? (toolchain.isIo ? 'failed' : 'crash')],
      ['hoards', 'memory'],
      ['floods', 'output-limit'],
    ].filter(([behaviour]) => !buildsSlowly || behaviour === 'exits'),
  )('%s is a %s, and the next variant is unharmed', async ([behaviour, status, options], context) => {
    const run = await open(context);
    const result = await run(behaviour, options);
    expect(result.status).toBe(status);
    expect(Object.values(statuses(result))).not.toContain('passed');
    expect((await run('right')).status).toBe('passed');
  });

  test('without a test, nothing passes', async (context) => {
    expect((await (await open(context, { tests: toolchain.noTests }))('right')).status).toBe('no-tests-ran');
    expect((await (await open(context, { tests: { 'notes.txt': 'x' } }))('right')).status).toBe('no-tests-ran');
  });

  if (!buildsSlowly)
    test('warm runs agree with fresh ones, and no variant affects the next', async (context) => {
      const warm = await open(context);
      for (const behaviour of ['leavesTraces', 'leavesTraces', 'wrongForLarge', 'syntaxError', 'right']) {
        const [reused, fresh] = [await warm(behaviour), await (await open(context))(behaviour)];
        expect(untimed(reused)).toEqual(untimed(fresh));
        if (behaviour === 'leavesTraces') expect(reused.status).toBe('passed');
      }
    });

  test('tests can be selected, shuffled, and cut short', async (context) => {
    const run = await open(context);
    const small = (await run('right')).tests.find(({ id }) => id.includes('small')).id;
    const selected = await run('wrongForLarge', { select: [small] });
    expect([selected.status, statuses(selected)]).toEqual(['passed', { small: 'passed' }]);
    const firsts = [];
    for (const seed of [1, 2, 3, 4, 5, 6]) {
      const result = await run(toolchain.throws ? 'throws' : 'wrongForBoth', { shuffle: true, seed, failFast: true });
      expect([result.status, result.tests.length]).toEqual([
        toolchain.isIo && toolchain.throws ? 'crash' : 'failed',
        1,
      ]);
      firsts.push(...Object.keys(statuses(result)));
    }
    expect(new Set(firsts)).toEqual(new Set(['small', 'large']));
  });
});
