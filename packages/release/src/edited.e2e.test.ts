import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { toJson } from '@exgen/files';
import { anEdit, placesIn, refusal, toAnyValue, withEdit } from '@exgen/testing/edits';
import { ROOT, read, readAll, renewSums, scratch, write } from '@exgen/testing/files';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { verifyRelease } from './verify.ts';

const STORED = join(ROOT, 'apps/cli/test/fixtures/format-1');

function copyOfRelease(source = join(STORED, 'releases/main')) {
  const folder = scratch();
  cpSync(source, folder, { recursive: true });
  return folder;
}

test('no figure of the summary or of a row can be changed, even with a fresh checksum', async () => {
  const folder = copyOfRelease();
  const nudge = fc.constant((was) => (typeof was === 'boolean' ? !was : was + (Number.isInteger(was) ? 1 : 1e-6)));
  const isFigure = ({ was }) => ['number', 'boolean'].includes(typeof was);
  const edits = ['summary.json', 'attempts.jsonl'].map((file) => anEdit(file, read(folder, file), nudge, isFigure));
  await fc.assert(
    fc.property(fc.oneof(...edits), async (edit) => {
      const { problems } = await withEdit(folder, 'SHA256SUMS', edit, () => verifyRelease(folder));
      expect(problems.map(({ file }) => file)).toContain(edit.file);
    }),
    { seed: 1, numRuns: 25 },
  );
});

test.for(['README.md', 'dictionary.csv', 'CITATION.cff', 'croissant.json', 'ro-crate-metadata.json'])(
  'a release without %s does not verify, even if its manifest does not name the file',
  (file) => {
    const folder = copyOfRelease();
    const manifest = JSON.parse(read(folder, 'release.json'));
    delete manifest.metadata[file];
    rmSync(join(folder, file));
    write(folder, { 'release.json': toJson(manifest) });
    renewSums(folder);
    expect(verifyRelease(folder).problems).toEqual([{ file, message: 'It is missing.' }]);
  },
);

test.for(['summary.json', 'release.json'])('no field of %s can be removed, even with fresh checksums', (file) => {
  const folder = copyOfRelease();
  const text = read(folder, file);
  const verify = (value) => {
    write(folder, { [file]: toJson(value) });
    const before = readAll(folder);
    renewSums(folder);
    const { problems } = verifyRelease(folder);
    for (const name of ['SHA256SUMS', 'release.json', 'croissant.json', 'ro-crate-metadata.json'])
      write(folder, { [name]: Buffer.from(before[name], 'latin1') });
    return problems;
  };
  expect(verify(JSON.parse(text))).toEqual([]);
  // The keys within these are data, and only a signature vouches for them.
  const isData = (path) => ['parameters', 'toolchains'].includes(path.at(-2));
  const fields = placesIn(JSON.parse(text))
    .map(({ path }) => path)
    .filter((path) => !/^\d+$/.test(path.at(-1)) && !isData(path) && !path.some((key) => /^[1-9]/.test(key)));
  const unnoticed = fields.filter((path) => {
    const value = JSON.parse(text);
    delete path.slice(0, -1).reduce((inner, key) => inner[key], value)[path.at(-1)];
    return verify(value).length === 0;
  });
  expect(fields.length).toBeGreaterThan(50);
  expect(unnoticed.map((path) => path.join('.'))).toEqual([]);
});

test('any value in any file of a release gives an answer, or the advice to upgrade', async () => {
  const folder = copyOfRelease();
  const files = [
    ...['release', 'plan', 'summary', 'calibration', 'registration'].map((name) => `${name}.json`),
    ...['tries', 'evaluations', 'cases', 'whole-cases'].map((name) => `${name}.jsonl`),
  ];
  await fc.assert(
    fc.property(fc.oneof(...files.map((file) => anEdit(file, read(folder, file), toAnyValue))), async (edit) => {
      const answer = await withEdit(folder, 'SHA256SUMS', edit, () => verifyRelease(folder)).catch(refusal);
      expect(answer).toEqual(
        expect.toBeOneOf([
          expect.objectContaining({ problems: expect.any(Array) }),
          expect.stringContaining('Upgrade exgen'),
        ]),
      );
    }),
    { seed: 1, numRuns: 40 },
  );
});
