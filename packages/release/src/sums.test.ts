import { digestBytes } from '@exgen/protocol';
import { scratch, write } from '@exgen/testing/files';
import { madeOf } from '@exgen/testing/texts';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatSums, readSums } from './sums.ts';

const HEX = 'ab'.repeat(32);

test('SHA256SUMS gives back the names and digests that were written', async () => {
  const folder = scratch();
  const aName = madeOf(' ', '  ', '*', '/', '.', '\u2028', HEX).map(
    (name) => `candidates/${name.replaceAll('\n', '')}`,
  );
  await fc.assert(
    fc.property(fc.array(aName), (names) => {
      const [sums, problems] = [new Map(names.map((name) => [name, digestBytes(name)])), []];
      write(folder, { SHA256SUMS: [...formatSums(sums)].join('') });
      expect([readSums(folder, problems), problems]).toEqual([sums, []]);
    }),
    { seed: 1 },
  );
});

test('each line of any SHA256SUMS is empty, a checksum or a problem', async () => {
  const folder = scratch();
  const aText = madeOf(`\n${HEX}  a`, `\n${HEX} *./a`, HEX, ' ', '\n', '\r\n', '\\').map((text) => Buffer.from(text));
  await fc.assert(
    fc.property(fc.oneof(aText, fc.uint8Array()), (bytes) => {
      const problems = [];
      write(folder, { SHA256SUMS: bytes });
      const lines = Buffer.from(bytes).toString().split('\n').filter(Boolean);
      expect(readSums(folder, problems).size + problems.length).toBe(lines.length);
    }),
    { seed: 1 },
  );
});
