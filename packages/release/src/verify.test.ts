import { cpSync, mkdirSync, rmSync, symlinkSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { read, readAll, renewSums, SMOKE_RELEASE, scratch, write } from '@exgen/testing/files';
import { expect, test } from 'vitest';
import { verifyRelease } from './verify.ts';

const candidate = Object.keys(readAll(SMOKE_RELEASE)).find((path) => path.endsWith('statement.md'));
const edit = (file, from, to) => (folder) => write(folder, { [file]: read(folder, file).replace(from, to) });
const withFreshSums = (spoil) => (folder) => {
  spoil(folder);
  renewSums(folder);
};
const spoilt = (spoil) => {
  const folder = scratch();
  cpSync(SMOKE_RELEASE, folder, { recursive: true });
  spoil(folder);
  return folder;
};
const replace = (file, make) => (folder) => {
  rmSync(join(folder, file));
  make(join(folder, file));
};
const ENDLESS = `${'{"a":'.repeat(200_000)}1${'}'.repeat(200_000)}`;

test('the checked-in release verifies, also under fresh checksums', () => {
  expect(verifyRelease(spoilt(withFreshSums(() => {}))).problems).toEqual([]);
});

test.for([
  ['a changed byte', candidate, edit(candidate, '#', '!')],
  ['a missing file', 'tries.jsonl', (folder) => rmSync(join(folder, 'tries.jsonl'))],
  ['an extra file', 'extra', (folder) => write(folder, { extra: '' })],
  ['a link', 'link', (folder) => symlinkSync('plan.json', join(folder, 'link'))],
  ['a sum for a file outside', '../x', edit('SHA256SUMS', /^/, `${'0'.repeat(64)}  ../x\n`)],
  ['an extra file with fresh sums', 'extra', withFreshSums((folder) => write(folder, { extra: '' }))],
  [
    'an edited summary with fresh sums',
    'summary.json',
    withFreshSums(edit('summary.json', '"rate": 0.25', '"rate": 0.26')),
  ],
  ['a dropped row with fresh sums', 'attempts.jsonl', withFreshSums(edit('attempts.jsonl', /^.*"rejected".*\n/m, ''))],
  ['an edited row with fresh sums', 'attempts.jsonl', withFreshSums(edit('attempts.jsonl', '"rejected"', '"success"'))],
  ['an edited table with fresh sums', 'attempts.csv', withFreshSums(edit('attempts.csv', 'rejected', 'success'))],
  [
    'an edited plan with fresh sums',
    'plan.json',
    withFreshSums(edit('plan.json', '"confidence": 0.95', '"confidence": 0.8')),
  ],
  [
    'an edited candidate with fresh sums',
    candidate.replace('/statement.md', ''),
    withFreshSums(edit(candidate, '#', '!')),
  ],
  ['a broken file with fresh sums', 'plan.json', withFreshSums(edit('plan.json', '{', ''))],
  [
    'a file that became a link',
    'plan.json',
    replace('plan.json', (path) => symlinkSync(join(SMOKE_RELEASE, 'plan.json'), path)),
  ],
  ['a pipe', 'release.json', replace('release.json', (path) => Bun.spawnSync(['mkfifo', path]))],
  ['a folder for the sums', 'SHA256SUMS', replace('SHA256SUMS', mkdirSync)],
  ['a huge file', 'SHA256SUMS', (folder) => truncateSync(join(folder, 'SHA256SUMS'), 2 ** 32)],
  [
    'a folder for a file',
    'registration.json/x',
    withFreshSums((folder) => write(folder, { 'registration.json/x': '' })),
  ],
  ['folders without end', 'a/'.repeat(34).concat('a'), (folder) => write(folder, { [`${'a/'.repeat(99)}x`]: '' })],
  ['a manifest that is not an object', 'release.json', withFreshSums(edit('release.json', /.*/s, 'null'))],
  [
    'metadata that the manifest does not name',
    'README.md',
    (folder) => {
      write(folder, { 'README.md': `${read(folder, 'README.md')}More.` });
      renewSums(folder, { inMetadata: false });
    },
  ],
  [
    'a format that nests without end',
    'release.json',
    withFreshSums(edit('release.json', /\d+,/, `${'['.repeat(200_000)}${']'.repeat(200_000)},`)),
  ],
  ['endless repetitions', 'plan.json', withFreshSums(edit('plan.json', /"repetitions": \d+/, '"repetitions": 1e15'))],
  [
    'a case that nests without end',
    'whole-cases.jsonl',
    withFreshSums((folder) =>
      write(folder, { 'whole-cases.jsonl': read(folder, 'cases.jsonl').replace('{', `{"x":${ENDLESS},`) }),
    ),
  ],
])('names %s', ([, file, spoil]) => {
  expect(verifyRelease(spoilt(spoil)).problems.map((problem) => problem.file)).toContain(file);
});
