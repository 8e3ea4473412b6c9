import { extended, FARES, settings } from '@exgen/testing/fares';
import { expect, test } from 'vitest';
import { judgeBy } from '../fixtures/judge.ts';

const python = FARES.python();
const solution = python['solution/fares.py'];
const fenced = (code) => `\n\`\`\`\n${code}\`\`\`\n`;
const commented = (code, mark) => code.replace(/^(?=.)/gm, `${mark} `);
const leak = (files) => judgeBy('no-leak', files);
const LOWEST =
  'def lowest(ages):\n    best = ages[0]\n    for age in ages:\n        if fare(age) < fare(best):\n            best = age\n    return best\n';

test.for([
  ['in the statement', { 'statement.md': fenced(solution) }, 'statement.md'],
  [
    'under other names',
    { 'statement.md': fenced(solution.replaceAll('price', 'cost').replaceAll('age', 'years')) },
    'statement.md',
  ],
  [
    'explained line by line',
    { 'statement.md': fenced(solution.replaceAll('\n', '  # Note this step well\n')) },
    'statement.md',
  ],
  ['in comments', { 'starter/fares.py': commented(solution, '#') }, 'starter/fares.py'],
  ['in a string', { 'starter/fares.py': `HINT = """\n${solution}"""\n` }, 'starter/fares.py'],
  ['behind the stub', { 'starter/fares.py': solution.replace(/.*\n/, '') }, 'starter/fares.py'],
  ['in a spare source', { 'starter/answer.py': solution }, 'starter/answer.py'],
  ['in a backup', { 'starter/fares.py.bak': solution }, 'starter/fares.py.bak'],
])('the solution %s', async ([, more, file]) => {
  const { status, findings } = await leak(extended(python, more));
  expect(status).toBe('fail');
  expect(findings).toMatchObject([{ file, related: [{ file: 'solution/fares.py' }] }]);
});

test.for(['ValueError(...)', 'ValueError', 'ValueError("too much")', 'ValueError(message)'])(
  'a hint that lacks only the first line and a message, with %s',
  async (error) => {
    const head = 'def withdraw(balance, amount):\n';
    const body = (raised) => `    if amount > balance:\n        raise ${raised}\n    return balance - amount\n`;
    const { status } = await leak(
      extended(python, {
        'solution/fares.py': head + body('ValueError(f"insufficient funds: {balance} < {amount}")'),
        'starter/fares.py': `${head}    pass\n`,
        'statement.md': `\nHint:\n\n${body(error)}`,
      }),
    );
    expect(status).toBe('fail');
  },
);

test('a statement with more words than are compared is an error, and a large picture is none', async () => {
  const verdict = async (text) => (await leak(extended(python, { 'statement.md': text }))).verdict;
  expect(await verdict('[a] '.repeat(101_000))).toBe('error');
  expect(await verdict(`![plot](data:image/png;base64,${Buffer.alloc(600_000, 'png').toBase64()})`)).toBe('accepted');
});

test.for([
  ['javascript', 'fares.js'],
  ['java', 'Fares.java'],
  ['c', 'fares.c'],
])('a block comment in %s', async ([language, file]) => {
  const files = FARES[language]();
  expect((await leak(files)).status).toBe('pass');
  const comment = `/*\n${commented(files[`solution/${file}`], ' *')} */\n`;
  expect((await leak(extended(files, { [`starter/${file}`]: comment }))).status).toBe('fail');
});

test('a finding names the lines', async () => {
  const { findings } = await leak(extended(python, { 'statement.md': fenced(solution) }));
  expect(findings[0]).toMatchObject({ line: 7, end_line: 12 });
});

test('a script without functions', async () => {
  const code = 'total = 0\nfor word in input().split():\n    total += int(word)\nprint(total)\n';
  const files = {
    ...settings('python'),
    'statement.md': 'Add up.',
    'solution/main.py': code,
    'tests/a.in': '1',
    'tests/a.ans': '1',
  };
  expect([(await leak(files)).status, (await leak(extended(files, { 'statement.md': fenced(code) }))).status]).toEqual([
    'pass',
    'fail',
  ]);
});

test.for([
  ['Implement `lowest` too.', 'fail'],
  ['Create a function `lowest(ages)` using a loop.', 'fail'],
  ['## `fare(age)`\n\n## `lowest(ages)`\n', 'fail'],
  ['Some are provided.\n\n- `fare(age)`\n- `lowest(ages)`\n', 'warn'],
  ['Write `fare` so that `lowest` works.', 'pass'],
  ["You don't need to implement `lowest`.", 'pass'],
  ['Implement `fare`, using the given `lowest`.', 'pass'],
])('a finished function, and "%s"', async ([sentence, status]) => {
  const more = { 'statement.md': sentence, 'starter/fares.py': LOWEST, 'solution/fares.py': LOWEST };
  expect((await leak(extended(python, more))).status).toBe(status);
});

test.for([
  [
    'a program to debug',
    {
      ...python,
      'starter/fares.py': solution.replace('< 6', '> 6'),
      'statement.md': fenced(solution.replace('< 6', '> 6')),
    },
  ],
  [
    'a given function as a model',
    extended(python, {
      'starter/fares.py': `${LOWEST}def highest(ages):\n    pass\n`,
      'solution/fares.py': `${LOWEST}${LOWEST.replace('lowest', 'highest').replace('<', '>')}`,
    }),
  ],
  [
    'a formula',
    {
      ...python,
      'statement.md': 'Return `age * 9 / 5 + 32`.',
      'solution/fares.py': 'def fare(age):\n    return age * 9 / 5 + 32\n',
    },
  ],
  [
    'a table',
    {
      ...python,
      'statement.md': fenced('FARES = {"child": 0, "youth": 3, "adult": 8, "senior": 4, "dog": 1}\n'),
      'solution/fares.py':
        'FARES = {"child": 0, "youth": 3, "adult": 8, "senior": 4, "dog": 1}\ndef fare(kind):\n    return FARES[kind]\n',
    },
  ],
])('%s is no leak', async ([, files]) => {
  expect((await leak(files)).status).toBe('pass');
});
