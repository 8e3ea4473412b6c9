import { isInside } from '@exgen/files';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { readFiles } from './reply-files.ts';

/** In these replies ''' stands for a fence of three backticks, and '''' for one of four. */
const ticks = (text) => text.replace(/'{3,}/g, (marks) => '`'.repeat(marks.length));
const filesOf = (reply, before) =>
  Object.fromEntries(
    [...readFiles(ticks(reply), before).files].map(([path, bytes]) => [path, Buffer.from(bytes).toString()]),
  );

test.for([
  "=== solution/a.py ===\n''''python\nx = 1\n''''\nHope that helps!",
  '=== FILE: solution/a.py ===\r\n\r\nx = 1\r\n=== END ===\r\n',
  "**=== solution/a.py ===**\nHere it is:\n'''py\nx = 1\n'''",
  "'''\n=== solution/a.py ===\nx = 1\n'''\nDone.",
  '<file path="solution/a.py">\nx = 1\n</file>',
  "### `solution/a.py`\n\n'''python\nx = 1\n'''\n\nRun it:\n'''sh\npytest\n'''",
  "1. **solution/a.py** (finished):\n   '''python\n   x = 1\n   '''",
  '## Solution (`my-exercise/solution/a.py`)\n~~~\nx = 1\n~~~',
  "File: ./solution/a.py\n'''python\n# solution/a.py\nx = 1\n'''",
  "'''python title=\"solution/a.py\"\nx = 1\n'''",
  "'''solution/a.py\nx = 1\n'''",
  "The code:\n'''python\n# solution/a.py\nx = 1\n'''",
  "'''\nstatement.md\ntests/b.py\n'''\n- exercise.json\n- starter/a.py\n\nsolution/a.py\n'''\nx = 1\n'''",
  "=== tests/draft.py ===\nno\n</think>\n=== solution/a.py ===\n'''\nx = 1\n'''",
  "=== solution/a.py ===\n'''\nx = 0\n'''\nWait, rather:\n=== solution/a.py ===\n'''\nx = 1",
])('one file: %j', (reply) => {
  expect(filesOf(reply)).toEqual({ 'solution/a.py': 'x = 1\n' });
});

const STATEMENT = "# Sum\n\n'''python\nadd(1, 2)\n'''\n\nprints\n\n'''\n3\n'''\n\nGood luck.\n";

test.for([
  ['a longer fence', `''''markdown\n${STATEMENT}''''\n`],
  ['a fence of the same length', `'''markdown\n${STATEMENT}'''\n`],
  ['a bare fence, and talk after it', `'''\n${STATEMENT}'''\nTest with:\n'''sh\npytest\n'''\n`],
  ['no fence', `${STATEMENT}\n---\n`],
])('a statement with blocks of its own, in %s', ([, body]) => {
  const expected = { 'statement.md': ticks(STATEMENT), 'tests/__init__.py': '' };
  expect(filesOf(`=== statement.md ===\n${body}=== tests/__init__.py ===\n'''\n'''`)).toEqual(expected);
  expect(filesOf(`## statement.md\n${body}## tests/__init__.py\n'''\n'''`)).toEqual(expected);
});

test('a path in a statement and a fence in a docstring are content', () => {
  const [statement, code] = [
    "Edit\n### starter/a.py\n'''python\npass\n'''\n",
    'def f():\n    """\n    \'\'\'\n    """\n',
  ];
  const expected = { 'statement.md': ticks(statement), 'starter/a.py': ticks(code) };
  expect(filesOf(`=== statement.md ===\n${statement}=== starter/a.py ===\n'''\n${code}'''`)).toEqual(expected);
  expect(filesOf(`statement.md\n'''md\n${statement}'''\nstarter/a.py\n'''\n${code}'''`)).toEqual(expected);
});

test('a later reply replaces and removes files', () => {
  const { files } = readFiles('=== tests/a.py ===\n1\n=== tests/b.py ===\n2\n=== tests/c.py ===\n3');
  expect(filesOf('=== delete tests/a.py ===\n=== tests/b.py ===\n4', files)).toEqual({
    'tests/b.py': '4\n',
    'tests/c.py': '3\n',
  });
});

test.for([
  '../a.py',
  '/tmp/a.py',
  '/tests/b.py',
  'tests/../../b.py',
  'tests//b.py',
  'tests/..\\b.py',
  'tests/a.py/b.py',
  'tests/b\0.py',
  `tests/${'n'.repeat(260)}`,
  'notes.txt',
])('the path %j is left out, and said to be', (path) => {
  const { files, skipped } = readFiles(`=== tests/a.py ===\n1\n=== ${path} ===\n2`);
  expect([[...files.keys()], Buffer.from(files.get('tests/a.py')).toString(), skipped.length]).toEqual([
    ['tests/a.py'],
    '1\n',
    1,
  ]);
});

test('no reply names a file outside the bundle', async () => {
  const name = fc.array(fc.constantFrom('tests', 'solution', '/', '/', '..', '.', 'a', '\\', '~'), { maxLength: 9 });
  const form = fc.constantFrom('=== P ===', '<file path="P">', '### P', '```py P');
  let kept = 0;
  await fc.assert(
    fc.property(name, form, fc.boolean(), (parts, heading, isWithin) => {
      const { files } = readFiles(`${heading.replace('P', (isWithin ? 'tests/' : '') + parts.join(''))}\nx\n`);
      expect([...files.keys()].filter((path) => !isInside('/out', `/out/${path}`))).toEqual([]);
      kept += files.size;
    }),
    { seed: 1, numRuns: 1000 },
  );
  expect(kept).toBeGreaterThan(10);
});

test('a reply that never ends is read with bounded work', () => {
  const noise = ['*', '- ', 'a/', 'tests/', '`', '=', ' ', '(a'].map((piece) =>
    `${piece.repeat(290 / piece.length)}!?\n`.repeat(50),
  );
  const files = Array.from({ length: 3000 }, (_, index) => `tests/${index}.in\n1\n`);
  const read = readFiles(files.join('') + noise.join(''));
  expect(read.files.size).toBeLessThanOrEqual(500);
  expect(read.skipped.at(-1)).toBe('Only the first 500 files were read.');
});

test('a very long run of blanks does not stall the reader', () => {
  const line = `${' '.repeat(2_000_000)}x`;
  expect(filesOf(`=== tests/a.in ===\n${line}\n`)['tests/a.in']).toHaveLength(line.length + 1);
});

test('any files come back from the form that the prompt asks for', async () => {
  const path = fc.stringMatching(/^(starter|solution|tests)\/([a-z]{1,3}\/)?[a-zé_]{1,6}\.(py|in)$/);
  const line = fc.string({ unit: 'grapheme' }).filter((text) => !/```|~~~|===|[\r\n]|<\/think/.test(text));
  const content = fc.array(line).map((lines) => lines.map((each) => `${each}\n`).join(''));
  await fc.assert(
    fc.property(
      fc.dictionary(path, content, { maxKeys: 4, noNullPrototype: true }),
      fc.constantFrom('\n', '\r\n'),
      (files, end) => {
        const reply = Object.entries(files).map(([name, text]) => `=== ${name} ===\n\`\`\`\n${text}\`\`\`\nDone.\n`);
        const read = readFiles(reply.join('').replaceAll('\n', end)).files;
        expect(Object.fromEntries([...read].map(([name, bytes]) => [name, Buffer.from(bytes).toString()]))).toEqual(
          files,
        );
      },
    ),
    { seed: 1 },
  );
});
