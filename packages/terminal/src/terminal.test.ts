import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { plain } from './terminal.ts';

test('colours, titles and links go whole', () => {
  expect(plain('\x1b[1;31mred\x1b[0m \x1b]0;a title\x07\x1b]8;;https://example.org\x1b\\link\n')).toBe('red link\n');
});

test('no control code is left, and an open sequence swallows nothing that holds a table or a tag together', async () => {
  const codes = ['\x1b', '\x1b[', '\x1b]0;', '\x1bP', '\x07', '\r', '\b', '\x9b', '\x9d', '\u202e', '\u2067', '\u200f'];
  const marks = (text) => text.replace(/[^,"<>|&\n]/g, '');
  await fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...codes, ...'m1,"<>|&\n') }), (text) => {
      expect(plain(text)).toMatch(/^[ -~\n]*$/);
      expect(marks(plain(text))).toBe(marks(text));
    }),
    { seed: 1, numRuns: 500 },
  );
});
