import { unlessRefused } from '@exgen/protocol';
import { tree } from '@exgen/testing/files';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyEdit } from './edits.ts';

const aLetter = fc.string({ unit: 'binary', minLength: 1, maxLength: 1 });
const madeOf = (...pieces) =>
  fc.string({ unit: fc.oneof(...pieces.map((each) => fc.constant(each)), aLetter), maxLength: 5 });
const aPath = madeOf('a', 'b', 'a/', '/', '.', '..', '\\', '__proto__', 'x'.repeat(200));

test('an edit of a corpus is refused, or changes nothing but the file that it names', async () => {
  const original = () => tree({ 'a/a': 'one two', 'a/b': 'two two', b: Buffer.from([0, 255]) });
  const aFile = fc.oneof(fc.constantFrom('a', 'a/', 'a/a', 'a/b', 'b'), aPath);
  const aText = madeOf('one', 'two', ' ', '$&');
  const anAction = fc.oneof(
    fc.record({ content: aText }),
    fc.record({ copy: aFile }),
    fc.constant({ delete: true }),
    fc.record({ replace: aText.filter(Boolean), with: aText }),
    fc.record({ content: aText, copy: aFile, delete: fc.constant(true) }, { requiredKeys: [] }),
  );
  let accepted = 0;
  await fc.assert(
    fc.property(aFile, anAction, async (file, action) => {
      const bundle = original();
      const edited = unlessRefused(() => applyEdit(bundle, { file, ...action }));
      const others = (files) => [...files].filter(([path]) => !`${path}/`.startsWith(file.replace(/\/?$/, '/')));
      expect(bundle).toEqual(original());
      if (!edited) return;
      accepted++;
      expect(others(edited)).toEqual(others(bundle));
    }),
    { seed: 1, numRuns: 300 },
  );
  expect(accepted).toBeGreaterThan(30);
  const edited = applyEdit(original(), { file: 'a/a', replace: 'one', with: '$&$1' });
  expect(Buffer.from(edited.get('a/a')).toString()).toBe('$&$1 two');
});
