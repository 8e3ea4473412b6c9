import { tree } from '@test/files';
import { needs } from '@test/needs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { openSuite } from './index.ts';

// Every toolchain tests a function `double` with the tests `small` (2) and `large` (50).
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
      "if (n === 2 && fs.existsSync(process.env.HOME + '/t')) return 0; fs.writeFileSync(process.env.HOME + '/t', ''); fs.writeFileSync('m.test.js', ''); return 2 * n;",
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
      "t = os.path.expanduser('~/t'); seen = n == 2 and (os.path.exists(t) or hasattr(os, 't')); os.t = open(t, 'w'); open('m_test.py', 'w'); return 0 if seen else 2 * n",
  },
};

describe.for(Object.entries(TOOLCHAINS))('%s', ([, toolchain]) => {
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
  const statuses = ({ tests }) =>
    Object.fromEntries(tests.map(({ id, status }) => [/small|large/.exec(id)?.[0], status]));

  test.for(['sandbox', 'none'])('each test has a result, with isolation %s', async (isolation, context) => {
    const run = await open(context, { isolation });
    const [right, wrong] = [await run('right'), await run('wrongForLarge')];
    expect([right.status, statuses(right)]).toEqual(['passed', { small: 'passed', large: 'passed' }]);
    expect([wrong.status, statuses(wrong)]).toEqual(['failed', { small: 'passed', large: 'failed' }]);
    expect(wrong.tests.find(({ status }) => status === 'failed')).toMatchObject({
      file: expect.stringMatching(/^tests\//),
      message: expect.stringContaining('100'),
    });
  });

  test("errors point at the program's line", async (context) => {
    const run = await open(context);
    const place = { file: expect.stringMatching(/^solution\/m\.\w+$/i), line: 3 };
    expect((await run('throws')).tests[0]).toMatchObject({
      status: 'failed',
      message: expect.stringContaining('on purpose'),
      ...place,
    });
    expect(await run('syntaxError')).toMatchObject({
      status: 'did-not-build',
      diagnostics: expect.arrayContaining([expect.objectContaining(place)]),
    });
  });

  test.for([
    ['loop', 'timeout', { timeLimitMs: 2000 }],
    ['exits', 'crash'],
    ['hoards', 'memory'],
    ['floods', 'output-limit'],
  ])('%s is a %s, and the next variant is unharmed', async ([behaviour, status, options], context) => {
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

  test('warm runs agree with fresh ones, and no variant affects the next', async (context) => {
    const warm = await open(context);
    for (const behaviour of ['leavesTraces', 'leavesTraces', 'wrongForLarge', 'syntaxError', 'right']) {
      const [reused, fresh] = [await warm(behaviour), await (await open(context))(behaviour)];
      expect({ ...reused, timeMs: 0 }).toEqual({ ...fresh, timeMs: 0 });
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
      const result = await run('throws', { shuffle: true, seed, failFast: true });
      expect([result.status, result.tests.length]).toEqual(['failed', 1]);
      firsts.push(...Object.keys(statuses(result)));
    }
    expect(new Set(firsts)).toEqual(new Set(['small', 'large']));
  });
});
