import { readTree, removeFolder, writeTree } from '@exgen/files';
import { ExgenError } from '@exgen/protocol';
import { scratch, tree } from '@exgen/testing/files';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeFiles, encodeFiles } from './jobs.ts';

const pieces = ['a', 'b', 'a/', '/', '.', '..', '\\', '__proto__', 'x'.repeat(200)].map((each) => fc.constant(each));
const aPath = fc.string({
  unit: fc.oneof(...pieces, fc.string({ unit: 'binary', minLength: 1, maxLength: 1 })),
  maxLength: 5,
});
const contents = (files) => [...files.values()].map((bytes) => Buffer.from(bytes).toString('hex')).sort();

test('files from another machine are refused, or reach the disk as they were sent', async () => {
  const folder = `${scratch()}/files`;
  let accepted = 0;
  await fc.assert(
    fc.property(fc.array(fc.tuple(aPath, fc.uint8Array()), { minLength: 1, maxLength: 2 }), (entries) => {
      const sent = tree(Object.fromEntries(entries));
      let files = sent;
      try {
        files = decodeFiles(encodeFiles(sent));
      } catch (error) {
        return void expect(error).toBeInstanceOf(ExgenError);
      }
      accepted++;
      removeFolder(folder);
      writeTree(files, folder);
      expect(files).toEqual(sent);
      expect(contents(readTree(folder))).toEqual(contents(sent));
    }),
    { seed: 1, numRuns: 200 },
  );
  expect(accepted).toBeGreaterThan(20);
});
