import { existsSync, readdirSync, statSync, symlinkSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { readAll, scratch, tree } from '@test/files';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  decodeText,
  fileNameOf,
  parseSource,
  parseTable,
  publishFolder,
  readTree,
  toCsv,
  treeDigest,
  writeFile,
  writeTree,
} from './index.ts';

describe('text', () => {
  const text = 'id: café €\nx\n';
  test.for([
    ['UTF-8 with a mark and CRLF', Buffer.from('\ufeffid: café €\r\nx\r\n')],
    ['UTF-16 LE', Buffer.from(`\ufeff${text}`, 'utf16le')],
    ['UTF-16 LE without a mark', Buffer.from(text, 'utf16le')],
    ['UTF-16 BE', Buffer.from(`\ufeff${text}`, 'utf16le').swap16()],
    ['Windows-1252', Buffer.from('id: caf\xe9 \x80\nx\n', 'latin1')],
  ])('%s reads like a clean file', ([, bytes]) => {
    expect(decodeText(bytes)).toBe(text);
  });

  test('binary data is no text', () => {
    expect(decodeText(Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 0]))).toBeUndefined();
  });
});

describe('YAML and JSON', () => {
  test.for([
    ['a: 1\na: 2\n', /f:2: .*unique/],
    ['a:\n\tb: 1\n', /f:2: .*Indent with spaces/],
    ['a: 1\nb: .inf\n', /f:2: b is no finite number/],
    ['{"a": "\\ud800"}', /half a character/],
    ['a: &x [*x]\n', /nest more than 64/],
    [`${'['.repeat(100)}${']'.repeat(100)}`, /nest more than 64/],
  ])('%j is refused with its place', ([text, message]) => {
    expect(() => parseSource(text, 'f')).toThrow(message);
  });

  test('aliases cannot expand without bound', () => {
    const levels = Array.from({ length: 9 }, (_, n) => `l${n + 1}: &l${n + 1} [${Array(9).fill(`*l${n}`)}]`);
    expect(() => parseSource(['l0: &l0 [x]', ...levels].join('\n'), 'f')).toThrow(/alias/);
  });
});

describe('tables', () => {
  test('a title, semicolons, blank rows and cells of several lines', () => {
    expect(parseTable('My briefs\n\nID;Brief;\na;"one;\ntwo";\n;;\nb; x ;\n', 'f', ['id', 'brief'])).toEqual([
      { line: 4, cells: { ID: 'a', Brief: 'one;\ntwo' } },
      { line: 7, cells: { ID: 'b', Brief: 'x' } },
    ]);
  });

  test('a comma without quotes is not cut off in silence', () => {
    expect(() => parseTable('id,brief\na,one, two\n', 'f', ['id', 'brief'])).toThrow('f:2: This row has 3 cells');
  });

  test('formulas stay text, and numbers stay numbers', () => {
    expect(toCsv(['a', 'b', 'c', 'd'], [['=1+1', -2, null, false]])).toBe("a,b,c,d\n'=1+1,-2,,false\n");
  });
});

test('ids become file names without collisions', () => {
  expect(['HumanEval/0', '..', 'a~2F', 'é'].map(fileNameOf)).toEqual(['HumanEval~2F0', '~2E~2E', 'a~7E2F', '~C3~A9']);
  const id = fc.string({
    unit: fc.constantFrom('/', '~', '2', 'F', '.', 'é', '-'),
    minLength: 1,
    maxLength: 90,
    size: 'max',
  });
  fc.assert(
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
