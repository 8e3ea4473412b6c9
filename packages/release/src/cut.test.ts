import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { toJson, toJsonLines } from '@exgen/files';
import { ROOT, read, renewSums, SMOKE_RELEASE, scratch, write } from '@exgen/testing/files';
import { describe, expect, test } from 'vitest';
import { verifyRelease } from './verify.ts';

const FORMAT_1 = join(ROOT, 'apps/cli/test/fixtures/format-1/releases');

const json = (edit) => (text) => {
  const value = JSON.parse(text);
  edit(value);
  return toJson(value);
};

const rows = (edit) => (text) => {
  const values = text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  values.forEach(edit);
  return toJsonLines(values);
};

/** The files that are blamed after one is edited, and every checksum is renewed. */
function blamed(release, file, edit) {
  const folder = scratch();
  cpSync(release, folder, { recursive: true });
  write(folder, { [file]: edit(read(folder, file)) });
  renewSums(folder);
  return [...new Set(verifyRelease(folder).problems.map((problem) => problem.file))];
}

describe.for([
  ['format 1', join(FORMAT_1, 'main')],
  ['format 2', SMOKE_RELEASE],
])('%s', ([, release]) => {
  test('verifies when nothing is cut', () => {
    expect([
      blamed(
        release,
        'release.json',
        json(() => {}),
      ),
      blamed(
        release,
        'tries.jsonl',
        rows(() => {}),
      ),
    ]).toEqual([[], []]);
  });

  test.for([
    ['its evaluators', 'release.json', json((manifest) => (manifest.identities = []))],
    ['its environments', 'release.json', json((manifest) => (manifest.environments = []))],
    ['a flag of its tries', 'tries.jsonl', rows((row) => delete row.cached)],
    ['the fingerprints', 'evaluations.jsonl', rows((row) => delete row.fingerprint)],
    ['the findings', 'evaluations.jsonl', rows((row) => row.checks.map((check) => delete check.findings))],
    ['the rows of its dictionary', 'dictionary.csv', (text) => text.split('\n')[0]],
    ['the files in its README', 'README.md', (text) => text.split('## Files')[0]],
    ['the files in Croissant', 'croissant.json', json((dataset) => delete dataset.distribution)],
    ['the tables in Croissant', 'croissant.json', json((dataset) => delete dataset.recordSet)],
    [
      'the checksums in its crate',
      'ro-crate-metadata.json',
      json((crate) => crate['@graph'].map((each) => delete each.sha256)),
    ],
  ])('does not verify without %s', ([, file, edit]) => {
    expect(blamed(release, file, edit)).toEqual([file]);
  });
});

test('a release of format 2 must say what the built-in checks mean', () => {
  const without = json((manifest) => Object.assign(manifest, { format: 2, check_summaries: {} }));
  expect(blamed(SMOKE_RELEASE, 'release.json', without)).toEqual(['release.json']);
});

test.for([
  ['that its digests are salted', (manifest) => delete manifest.salted],
  [
    'that it withholds messages',
    (manifest) => (manifest.withheld = manifest.withheld.filter((part) => part !== 'messages')),
  ],
])('a restricted release must say %s', ([, edit]) => {
  expect(blamed(join(FORMAT_1, 'restricted'), 'release.json', json(edit))).toEqual(['release.json']);
});
