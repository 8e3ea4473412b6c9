import { join } from 'node:path';
import { unlessRefused } from '@exgen/protocol';
import { scratch, write } from '@exgen/testing/files';
import { madeOf } from '@exgen/testing/texts';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { readSigners } from './signature.ts';

const [PLAIN, NAMED] = ['ssh-ed25519 AAAAC3 note', ' a@b ssh-rsa AAAAB3'];

function read(folder, lines, end) {
  write(folder, { signers: lines.join(end) });
  return unlessRefused(() => readSigners(join(folder, 'signers'), undefined));
}

test('a file of keys, comments and blank lines gives each key with a name', async () => {
  const folder = scratch();
  const expected = { [PLAIN]: `key-holder ${PLAIN}\n`, [NAMED]: `${NAMED.trim()}\n` };
  await fc.assert(
    fc.property(fc.array(fc.constantFrom(PLAIN, NAMED, '# c', '')), fc.constantFrom('\n', '\r\n'), (lines, end) => {
      expect(read(folder, lines, end)).toBe(lines.map((line) => expected[line] ?? '').join('') || undefined);
    }),
    { seed: 1 },
  );
});

test('any other line is refused, or gives a name and a key', async () => {
  const folder = scratch();
  await fc.assert(
    fc.property(madeOf(' AAAA'), (line) => {
      const signers = read(folder, [NAMED, line], '\n');
      if (signers === undefined) expect(line.trim()).not.toMatch(/^(#[^\n]*)?$/);
      else expect(signers).toMatch(/^([^\s#][^\n]*\s\S+\s+AAAA[^\n]*\n)+$/);
    }),
    { seed: 1 },
  );
});
