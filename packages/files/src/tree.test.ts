import { statSync, symlinkSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { scratch, tree } from '@exgen/testing/files';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readTree, treeDigest, writeFile, writeTree } from './index.ts';

const SEEDED = { seed: 1 };
const textOf = (...pieces) => fc.string({ unit: fc.constantFrom(...pieces), maxLength: 24, size: 'max' });
const trees = fc.dictionary(fc.stringMatching(/^([ab]\/)?[cdé]{1,2}$/), textOf('x', 'y'), { maxKeys: 4 });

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
    ['a pipe', (folder) => Bun.spawnSync(['mkfifo', join(folder, 'x')]), 'x is not a regular file'],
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

test('trees have one digest exactly when they have the same files, in any order', async () => {
  await fc.assert(
    fc.property(trees, trees, (a, b) => {
      expect(treeDigest(new Map([...tree(a)].reverse()))).toBe(treeDigest(tree(a)));
      expect(treeDigest(tree(a)) === treeDigest(tree({ ...a, ...b }))).toBe(Bun.deepEquals({ ...a }, { ...a, ...b }));
    }),
    SEEDED,
  );
});
