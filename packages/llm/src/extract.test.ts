import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { extractCode } from './extract.ts';

const fence = (code, tag = 'python') => `\`\`\`${tag}\n${code}\`\`\`\n`;
const DRAFT = 'print(int(input()) - 1)\n';
const FINAL = 'def solve(n):\n    return n + 1\n\n\nprint(solve(int(input())))\n';
const errorCode = async (reply, wanted) => (await extractCode(reply, wanted))?.code;

describe('trap: a draft block, </think>, other tags or a usage snippet give the final program', () => {
  test.for([
    ['a draft first', `${fence(DRAFT)}No, wait.\n${fence(FINAL)}`],
    ['a draft, and </think> with no opening tag', `${fence(DRAFT)}</think>\n${fence(FINAL)}`],
    ['a draft that is never closed', `\`\`\`python\n${DRAFT}</think>${fence(FINAL)}`],
    ['bare code after the reasoning', `<think>${fence(DRAFT)}</think>\n\n${FINAL}`],
    ['the tag py', fence(FINAL, 'py')],
    ['the tag Python3 with a title', fence(FINAL, 'Python3 title="a.py"')],
    ['no tag', fence(FINAL, '')],
    ['a usage snippet', `${fence(FINAL)}Use it so:\n${fence('print(solve(3))\n')}`],
    ['a snippet that reads input', `${fence(FINAL)}${fence('print(solve(int(input())))\n')}`],
    ['a snippet that imports it', `${fence(FINAL)}${fence('from main import solve\nprint(solve(3))\n')}`],
    [
      'a shell session and its output',
      `${fence(FINAL)}${fence('python a.py < input\n', 'bash')}${fence('input: 4\n', '')}`,
    ],
    ['CRLF', fence(FINAL).replaceAll('\n', '\r\n')],
    ['a fence in a list', `1. So:\n${fence(FINAL).replace(/^(?=.)/gm, '   ')}`],
    ['a fence after a sentence, left open', `Here it is: \`\`\`python\n${FINAL}`],
    ['tildes', `~~~python\n${FINAL}~~~`],
  ])('%s', async ([, reply]) => expect(await errorCode(reply)).toBe(FINAL));

  test('a snippet that is longer than the function that the tests call', async () => {
    const code = 'def f(x):\n    return x\n';
    const reply = fence('def f(x):\n    return 0\n') + fence(code) + fence('print(f(1))\n'.repeat(9));
    expect(await errorCode(reply, { function: 'f' })).toBe(code);
  });

  test('a short final program that imports what the draft defined', async () => {
    const final = 'from math import gcd\nprint(gcd(int(input()), 6))\n';
    const draft = 'def gcd(a, b):\n    return a if b == 0 else gcd(b, a % b)\nprint(gcd(int(input()), 5))\n';
    expect(await errorCode(fence(draft) + fence(final))).toBe(final);
  });

  test('in C++, the block with main', async () => {
    const code = '#include <iostream>\nint main() { int n; std::cin >> n; std::cout << n; }\n';
    expect(await errorCode(fence(code, 'c++') + fence('std::cin >> n;\n', 'cpp'), { language: 'cpp' })).toBe(code);
  });
});

test.for([
  ['a body keeps its indentation', '    return 1\n'],
  ['a tag in a string is code', 'print("</think>")\n'],
  ['a fence in a docstring is code', 'def f():\n    """\n    ```\n    f()\n    ```\n    """\n    return 1\n'],
])('%s, with a fence and without', async ([, code]) => {
  expect([await errorCode(code), await errorCode(fence(code))]).toEqual([code, code]);
});

test.for(['', ' \n', `<think>${fence(DRAFT)}`, `${fence(DRAFT)}</think>`, fence('int main() {}\n', 'c')])(
  '%j contains no Python',
  async (reply) => expect(await extractCode(reply, { language: 'python' })).toBeUndefined(),
);

test('where no language is wanted, the tag tells it', async () => {
  expect(await extractCode(`So:\n${fence('console.log(1)\n', 'js')}`)).toMatchObject({
    language: 'javascript',
    line: 3,
  });
});

const PIECES = [
  '```',
  '````',
  '~~~',
  'python',
  'c',
  '\n',
  '\n',
  '\n',
  ' ',
  '    ',
  '</think>',
  '<think>',
  '"""',
  'f()',
  ':',
  'é',
];

test('what is found in any reply stands in it, at the line that is named', async () => {
  let fenced = 0;
  await fc.assert(
    fc.asyncProperty(
      fc.string({ unit: fc.constantFrom(...PIECES), minLength: 5, maxLength: 40, size: 'max' }),
      async (reply) => {
        const found = await extractCode(reply);
        if (found?.isFenced) fenced++;
        expect(await extractCode(reply.replaceAll('\n', '\r\n'))).toEqual(found);
        const lines = reply.split('\n').slice((found?.line ?? 1) - 1);
        for (const [at, line] of (found?.code.trimEnd().split('\n') ?? []).entries()) expect(lines[at]).toContain(line);
      },
    ),
    { seed: 1, numRuns: 500 },
  );
  expect(fenced).toBeGreaterThan(10);
});

test('any program comes back from its fence unchanged', async () => {
  const line = fc.string({ unit: 'grapheme' }).filter((text) => !/```|[\r\n]|<\/think/.test(text));
  await fc.assert(
    fc.asyncProperty(fc.array(line), line, async (lines, prose) => {
      const code = `${[...lines, 'pass'].join('\n')}\n`;
      expect(await errorCode(`${prose}\n${fence(code)}${prose}`)).toBe(code);
    }),
    { seed: 1 },
  );
});

test('lines that nearly open a fence are no work', async () => {
  const nearly = `${' '.repeat(600)}\`\`\`${' '.repeat(600)}${'a'.repeat(600)}\`\n`;
  expect(await errorCode(nearly.repeat(1000) + fence(FINAL))).toBe(FINAL);
});

test.for([
  ['a lone closing fence', '    return 2 * x\n```\n\nThis doubles x.\n', '    return 2 * x\n'],
  [
    'constants in a block of their own',
    fence('import re\nWORD = re.compile("a")\n') + fence('def f(x): return WORD\n'),
    'import re\n\nWORD = re.compile("a")\n\ndef f(x): return WORD\n',
  ],
  [
    'the import of an annotation',
    fence('from typing import List\n') + fence('def f(x: dict[int, List[int]]): pass\n'),
    'from typing import List\n\ndef f(x: dict[int, List[int]]): pass\n',
  ],
  [
    'a block of imports',
    fence('from math import *\n') + fence('def f(x): return pi\n'),
    'from math import *\n\ndef f(x): return pi\n',
  ],
  [
    'a draft whose variables it does not need',
    fence('input = sys.stdin.readline\nx = n + 1\nm = x\nanswer = m\n') +
      fence('def f(x):\n    n, m = input()  # the answer\n'),
    'def f(x):\n    n, m = input()  # the answer\n',
  ],
  [
    'a table that a loop fills',
    fence('A, B = 2, 3\nT = [0] * A\nfor i in range(A):\n    T[i] = B\n') + fence('def f(x): return T[x]\n'),
    'A, B = 2, 3\n\nT = [0] * A\nfor i in range(A):\n    T[i] = B\n\ndef f(x): return T[x]\n',
  ],
  [
    'a recursion limit',
    fence('import sys\nsys.setrecursionlimit(10**6)\n') + fence('def f(x): return x\n'),
    'import sys\nsys.setrecursionlimit(10**6)\n\ndef f(x): return x\n',
  ],
  ['its signature quoted', fence('def f(x):\n    return x\n') + fence('def f(x):\n'), 'def f(x):\n    return x\n'],
  ['an attached closing fence', '```python\ndef f(x): return x```\nDone.', 'def f(x): return x\n'],
  [
    'a helper and an import in blocks of their own',
    '```python\nimport math\n```\n```python\ndef g(x): return math.pi\nprint(g(1))\n```\n```python\ndef f(x): return g(x)\n```',
    'import math\n\ndef g(x): return math.pi\n\ndef f(x): return g(x)\n',
  ],
])('the program is found in a reply with %s', async ([, reply, code]) => {
  expect((await extractCode(reply, { language: 'python', function: 'f' })).code).toBe(code);
});

test('a whole program is found where its lines are explained, or its call has a block of its own', async () => {
  const [reads, prints] = ['n = int(input())\n', 'print(n)\n'];
  expect(await errorCode(fence(reads + prints) + fence(reads) + fence(prints))).toBe(reads + prints);
  const defines = 'def main():\n    print(input())\n';
  expect(await errorCode(fence(defines) + fence('main()\n'))).toBe(`${defines}\nmain()\n`);
});
