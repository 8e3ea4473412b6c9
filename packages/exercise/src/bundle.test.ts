import { EXERCISE, tree } from '@exgen/testing/files';
import { expect, test } from 'vitest';
import { readBundle } from './bundle.ts';

const latin1 = (text) => Buffer.from(text, 'latin1');
const read = (path, bytes) =>
  Buffer.from(readBundle(new Map(tree(EXERCISE)).set(`solution/${path}`, bytes)).solution.get(path));

test.for(['a.py', 'A.java', 'a.h', 'Makefile'])('%s in Windows-1252 or UTF-16 is read as UTF-8', (path) => {
  expect(read(path, latin1('"café"\r\n')).toString()).toBe('"café"\n');
  expect(read(path, Buffer.from('\uFEFF"café"\r\n', 'utf16le')).toString()).toBe('"café"\n');
});

test.for([
  ['a.py', '# coding: latin-1\n"café"\n'],
  ['data.txt', 'café\r\n'],
])('%s keeps its bytes, as data or as a source that states its encoding', ([path, text]) => {
  expect(read(path, latin1(text))).toEqual(latin1(text));
});
