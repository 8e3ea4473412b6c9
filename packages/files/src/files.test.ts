import { existsSync, readdirSync, statSync, symlinkSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { readAll, scratch, tree } from '@test/files';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  fileNameOf,
  parseSource,
  parseTable,
  publishFolder,
  readSource,
  readTree,
  toCsv,
  treeDigest,
  writeFile,
  writeTree,
} from './index.ts';

describe('YAML and JSON', () => {
  test.for([
    ['a: 1\na: 2\n', /f:2: .*unique/],
    ['a:\n\tb: 1\n', /f:2: .*Indent with spaces/],
    ['a: 1\nb: .inf\n', /f:2: b is not a finite number/],
    ['{"a": "\\ud800"}', /unpaired Unicode surrogate/],
    ['{"\\ud800": 1}', /unpaired Unicode surrogate/],
    ['{"a": {"b": 1},\n"b": 1,\n"\\u0061": 2}', /f:3: The key "a" is given twice/],
    ['a: 1\nb: [*.py]\n', /f:2: \*.py is an alias/],
    ['a: &x [*x]\n', /nest more than 64/],
    [`${'['.repeat(100)}${']'.repeat(100)}`, /nest more than 64/],
  ])('%j is refused with its place', ([text, message]) => {
    expect(() => readSource(join(scratch({ f: text }), 'f'))).toThrow(message);
  });

  test.for([
    ['[x]', 9, 'An anchor is used more than 10,000 times'],
    ['[]', 9, 'Aliases add more than 256 MiB'],
    ['x'.repeat(2 ** 16), 4, 'Aliases add more than 256 MiB'],
  ])('aliases cannot expand without bound: %#', ([first, length, message]) => {
    const levels = Array.from({ length }, (_, n) => `l${n + 1}: &l${n + 1} [${Array(8).fill(`*l${n}`)}]`);
    expect(() => parseSource([`l0: &l0 ${first}`, ...levels].join('\n'), 'f')).toThrow(message);
  });

  test('a number is found as it was typed, also through a merge', () => {
    const { typed, lineOf } = parseSource('a: &a { v: 1.10 }\nb: &b { <<: *a }\nc: { <<: [*b], w: 007 }', 'f');
    expect([typed(['c', 'v']), lineOf(['c', 'v']), typed(['c', 'w'])]).toEqual(['1.10', 1, '007']);
  });
});

describe('tables', () => {
  test('a title, semicolons, blank rows and cells of several lines', () => {
    expect(parseTable('My briefs\n\nID;Brief;\na;"one;\ntwo";\n;;\nb; x ;\n', 'f', ['id', 'brief'])).toEqual([
      { line: 4, cells: { ID: 'a', Brief: 'one;\ntwo' } },
      { line: 7, cells: { ID: 'b', Brief: 'x' } },
    ]);
  });

  test('spaces after a quoted cell, a header of two lines, and the header of a second file', () => {
    const header = 'id,brief,"my\nnote"\n';
    expect(parseTable(`${header}a,"one, two" ,"Hi" he said\n${header}`, 'f', ['id', 'brief'])).toEqual([
      { line: 3, cells: { id: 'a', brief: 'one, two', 'my\nnote': '"Hi" he said' } },
    ]);
  });

  test.for([
    ['id,brief\na,one, two\n', 'f:2: This row has 3 cells'],
    ['id,brief,\na,one, two,\n', 'f:2: This row has 4 cells'],
    ['id,brief\na,"one\nb,two\n', 'f:2: A quote that opens a cell of this row is not closed'],
    ['id,brief\na,"one\nb,two\nc,"three"\n', 'f:2: A quote that opens a cell of this row is not closed'],
    ['\nid,brief,Brief\n', 'f:2: Two columns are called "Brief"'],
  ])('nothing of %j is dropped in silence', ([text, message]) => {
    expect(() => parseTable(text, 'f', ['id', 'brief'])).toThrow(message);
  });

  test('formulas stay text, and numbers stay numbers', () => {
    expect(toCsv(['a', 'b', 'c', 'd'], [['=1+1', -2, null, false]])).toBe("a,b,c,d\n'=1+1,-2,,false\n");
  });
});

test('ids become file names without collisions', async () => {
  expect(['HumanEval/0', '..', 'a~2F', 'é'].map(fileNameOf)).toEqual(['HumanEval~2F0', '~2E~2E', 'a~7E2F', '~C3~A9']);
  const id = fc.string({
    unit: fc.constantFrom('/', '~', '2', 'F', '.', 'é', '-'),
    minLength: 1,
    maxLength: 90,
    size: 'max',
  });
  await fc.assert(
    fc.property(fc.uniqueArray(id), (ids) => {
      const names = ids.map(fileNameOf);
      expect(new Set(names).size).toBe(ids.length);
      for (const name of names) expect(name).toMatch(/^[\w~][\w.~-]{0,159}$/);
    }),
    { seed: 1 },
  );
});

describe('trees', () => {
  test('caches and build output are left out, but not a source folder called build', () => {
    const files = [
      '.git/HEAD',
      'a/__pycache__/x.pyc',
      '._a',
      'm/pom.xml',
      'm/target/x',
      'src/build/A.java',
      '.env.example',
    ];
    const folder = scratch(Object.fromEntries(files.map((path) => [path, ''])));
    expect([...readTree(folder).keys()]).toEqual(['.env.example', 'm/pom.xml', 'src/build/A.java']);
  });

  test('the digest covers names and bytes, but not order or the form of accents', () => {
    const digest = treeDigest(tree({ é: '1', b: '2' }));
    expect(treeDigest(readTree(scratch({ b: '2', 'e\u0301': '1' })))).toBe(digest);
    expect(treeDigest(tree({ é: '2', b: '1' }))).not.toBe(digest);
  });

  test.for([
    ['a link', (folder) => symlinkSync('/etc/hosts', join(folder, 'x')), 'x is a link'],
    ['a pipe', (folder) => Bun.spawnSync(['mkfifo', join(folder, 'x')]), 'x is no regular file'],
    ['a line break in a name', (folder) => writeFile(join(folder, 'a\nb'), ''), 'control character'],
    ['too many bytes', (folder) => truncateSync(join(folder, 'f'), 65 * 2 ** 20), 'more than 64 MiB'],
    [
      'too many files',
      (folder) => writeTree(new Map(Array.from({ length: 2000 }, (_, n) => [`${n}`, Buffer.alloc(0)])), folder),
      'more than 2000',
    ],
  ])('%s is refused', ([, spoil, message]) => {
    const folder = scratch({ f: '' });
    spoil(folder);
    expect(() => readTree(folder)).toThrow(message);
  });

  test('frozen files are read-only, and scripts can run', () => {
    const folder = scratch();
    writeTree(tree({ 'a/b.txt': 'x', run: '#!/bin/sh' }), folder, { frozen: true });
    expect(['a/b.txt', 'run'].map((path) => statSync(join(folder, path)).mode & 0o700)).toEqual([0o400, 0o500]);
  });
});

test('a folder is published whole or not at all', async () => {
  const folder = scratch({ 'old/a': 'kept' });
  const failing = (draft) => {
    writeFile(join(draft, 'half'), '');
    throw new Error('stop');
  };
  await expect(publishFolder(join(folder, 'new'), failing)).rejects.toThrow('stop');
  await expect(publishFolder(join(folder, 'old'), failing, { replace: true })).rejects.toThrow('stop');
  await expect(publishFolder(join(folder, 'old'), () => {})).rejects.toThrow();
  expect(existsSync(join(folder, 'new'))).toBe(false);
  expect([readdirSync(folder), readAll(folder)]).toEqual([['old'], { 'old/a': 'kept' }]);
});
