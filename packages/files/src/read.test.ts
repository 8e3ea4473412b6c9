import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { scratch, write } from '@exgen/testing/files';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { decodeText, readLines, readText } from './index.ts';

const TEXT = 'id: café €\nx\n';
const saved = (content) => join(scratch({ f: content }), 'f');
const encodingAdvice = (label) => `--encoding ${label}`;

describe.for([
  ['whole', (file, decoding) => readText(file, undefined, decoding)],
  ['by line', (file, decoding) => [...readLines(file, decoding)].map(({ text }) => text).join('\n')],
])('a file that is read %s', ([, read]) => {
  test.for([
    ['windows-1251', 'cde0efe8f8e8f2e5', 'Напишите'],
    ['windows-1250', '70f86573', 'přes'],
    ['windows-1252', '844d61df93', '„Maß“'],
    ['shift_jis', '93fa967b', '日本'],
    ['utf-16le', '6900e900', 'ié'],
  ])('in %s needs that name', ([encoding, hex, text]) => {
    const file = saved(Buffer.from(hex, 'hex'));
    expect(read(file, { encoding })).toBe(text);
    expect(() => read(file, { encodingAdvice })).toThrow(/Save it as UTF-8, or name its encoding: .*--encoding/);
    expect(() => read(file)).toThrow(/Save it as UTF-8\.$/);
  });

  test('has the encoding of its byte-order mark, whatever is named', () => {
    expect(read(saved('\uFEFFé'), { encoding: 'windows-1251' })).toBe('é');
    const stray = saved(Buffer.from([...Buffer.from(`\uFEFF${TEXT}`), 0xe9]));
    expect(() => read(stray, { encodingAdvice })).toThrow(/f:3: The file is not UTF-8.* Save it as UTF-8\.$/);
  });

  test.for([
    ['it is cut short', gzipSync(TEXT).subarray(0, 20), 'f: This gzip file is cut short'],
    ['it is a workbook', 'PK\x03\x04\x14\0\0\0', 'f: This is a workbook'],
    ['it is binary', Buffer.from('89504e470000', 'hex'), 'f:1: This is binary data'],
    ['a late line is invalid', Buffer.from(`${'x\n'.repeat(50_000)}\xe9`, 'latin1'), 'f:50001: The file is not UTF-8'],
  ])('is refused when %s', ([, content, message]) => {
    expect(() => read(saved(content))).toThrow(message);
  });
});

test.for([
  ['is too large', 'x'.repeat(1025), 'f: The file is larger than'],
  ['unzips to too much', gzipSync('x'.repeat(1025)), 'f: Unzipped, the file is larger than'],
])('a file that %s is refused', ([, content, message]) => {
  expect(() => readText(saved(content), 1024)).toThrow(message);
});

test('a limit gives the same lines as a whole read, also far into a gzip file', () => {
  const lines = Array.from({ length: 300 }, () => `€${crypto.getRandomValues(new Uint8Array(1000)).toHex()}`);
  const file = saved(gzipSync(lines.join('\r\n')));
  for (const limit of [1, 200, 300, 400])
    expect([...readLines(file, { limit })].map(({ text }) => text)).toEqual(lines.slice(0, limit));
});

test('files that were joined may each start with a byte-order mark', () => {
  expect([...readLines(saved('\uFEFFa\n\uFEFFb\n'))].map(({ text }) => text)).toEqual(['a', 'b']);
});

test("a candidate's text is never refused, but binary data is not text", () => {
  expect(decodeText(Buffer.from('f\xfcr\r\n', 'latin1'))).toBe('f\uFFFDr\n');
  expect(decodeText(Buffer.from('89504e470000', 'hex'))).toBeUndefined();
});

test('text and its lines are the same in UTF-8 and UTF-16, with any line end, gzipped or not', async () => {
  const folder = scratch();
  const encode = fc.constantFrom(
    (text) => Buffer.from(text),
    (text) => Buffer.from(`\uFEFF${text}`),
    (text) => Buffer.from(`\uFEFF${text}`, 'utf16le'),
    (text) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16(),
  );
  const text = fc.string({ unit: fc.constantFrom('a', ' ', 'é', '€', '\n'), maxLength: 24, size: 'max' });
  await fc.assert(
    fc.property(text, encode, fc.constantFrom('\n', '\r\n', '\r'), fc.boolean(), (text, encode, end, isZipped) => {
      const bytes = encode(text.replaceAll('\n', end));
      write(folder, { f: isZipped ? gzipSync(bytes) : bytes });
      const lines = text.split('\n').map((text, at) => ({ text, line: at + 1 }));
      expect([decodeText(bytes), readText(join(folder, 'f'))]).toEqual([text, text]);
      expect([...readLines(join(folder, 'f'))]).toEqual(lines.filter(({ text }) => text.trim()));
    }),
    { seed: 1 },
  );
});
