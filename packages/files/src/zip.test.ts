import { ExgenError } from '@exgen/protocol';
import { tree } from '@exgen/testing/files';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { readTar, readZip, treeDigest, writeTar, writeZip } from './index.ts';

const SEEDED = { seed: 1 };
const textOf = (...pieces) => fc.string({ unit: fc.constantFrom(...pieces), maxLength: 24, size: 'max' });
const trees = fc.dictionary(fc.stringMatching(/^([ab]\/)?[cdé]{1,2}$/), textOf('x', 'y'), { maxKeys: 4 });

test('a zip or tar file gives its files back and, with any byte changed, is read or refused in words', async () => {
  const tar = async (files) => {
    const packed = [...files].map(([path, content]) => ({ path, size: content.length, content: [content] }));
    return Buffer.concat(await Array.fromAsync(writeTar(packed)));
  };
  const untar = async (bytes) => {
    const files = new Map();
    await readTar([bytes], async ({ path, content }) => files.set(path, Buffer.concat(await Array.fromAsync(content))));
    return files;
  };
  const formats = fc.constantFrom([writeZip, (bytes) => readZip(bytes, 'f')], [tar, untar]);
  await fc.assert(
    fc.asyncProperty(trees, formats, fc.nat(), async (files, [pack, unpack], at) => {
      const bytes = await pack(tree(files));
      expect(treeDigest(await unpack(bytes))).toBe(treeDigest(tree(files)));
      bytes[at % bytes.length] ^= 0x55;
      expect(await unpack(bytes).catch((error) => error)).toSatisfy(
        (end) => end instanceof Map || end instanceof ExgenError,
      );
    }),
    { ...SEEDED, numRuns: 50 },
  );
});
