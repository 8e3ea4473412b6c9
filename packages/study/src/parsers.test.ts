import { encodeFiles } from '@exgen/evaluator-host';
import { readTree, removeFolder, writeTree } from '@exgen/files';
import { ExgenError } from '@exgen/protocol';
import { scratch, tree } from '@test/files';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyEdit } from './calibration/edits.ts';
import { decodeFiles } from './queued/messages.ts';

const aLetter = fc.string({ unit: 'binary', minLength: 1, maxLength: 1 });
const madeOf = (...pieces) =>
  fc.string({ unit: fc.oneof(...pieces.map((each) => fc.constant(each)), aLetter), maxLength: 5 });
const aPath = madeOf('a', 'b', 'a/', '/', '.', '..', '\\', '__proto__', 'x'.repeat(200));

/** Undefined for input that is refused as it should be. */
async function unlessRefused(work) {
  try {
    return await work();
  } catch (error) {
    expect(error).toBeInstanceOf(ExgenError);
    return undefined;
  }
}

test('files from another machine are refused, or reach the disk as they were sent', async () => {
  const folder = `${scratch()}/files`;
  await fc.assert(
    fc.property(fc.array(fc.tuple(aPath, fc.uint8Array()), { minLength: 1, maxLength: 2 }), async (entries) => {
      const sent = tree(Object.fromEntries(entries));
      const files = await unlessRefused(() => decodeFiles(encodeFiles(sent)));
      if (!files) return;
      removeFolder(folder);
      writeTree(files, folder);
      const contents = (each) => [...each.values()].map((bytes) => Buffer.from(bytes).toString('hex')).sort();
      expect(files).toEqual(sent);
      expect(contents(readTree(folder))).toEqual(contents(sent));
    }),
    { seed: 1, numRuns: 200 },
  );
});

test('an edit of a corpus is refused, or changes nothing but the file that it names', async () => {
  const original = () => tree({ 'a/a': 'one two', 'a/b': 'two two', b: Buffer.from([0, 255]) });
  const aFile = fc.oneof(fc.constantFrom('a', 'a/', 'a/a', 'a/b', 'b'), aPath);
  const aText = madeOf('one', 'two', ' ', '$&');
  const anAction = fc.oneof(
    fc.record({ replace: aText.filter(Boolean), with: aText }),
    fc.record({ content: aText, copy: aFile, delete: fc.constant(true) }, { requiredKeys: [] }),
  );
  await fc.assert(
    fc.property(aFile, anAction, async (file, action) => {
      const bundle = original();
      const edited = await unlessRefused(() => applyEdit(bundle, { file, ...action }));
      const others = (files) => [...files].filter(([path]) => !`${path}/`.startsWith(file.replace(/\/?$/, '/')));
      expect(bundle).toEqual(original());
      if (edited) expect(others(edited)).toEqual(others(bundle));
    }),
    { seed: 1, numRuns: 300 },
  );
  const edited = applyEdit(original(), { file: 'a/a', replace: 'one', with: '$&$1' });
  expect(Buffer.from(edited.get('a/a')).toString()).toBe('$&$1 two');
});
