import { join } from 'node:path';
import { verifyRelease } from '@exgen/release';
import { scratch } from '@exgen/testing/files';
import { expect, test } from 'vitest';
import { writeSyntheticRelease } from './release.ts';

test('a synthetic release verifies, and no two of its attempts share a candidate', () => {
  const release = join(scratch(), 'release');
  writeSyntheticRelease(release, { cases: 2, systems: 3, repetitions: 2, tests: 4 });
  expect(verifyRelease(release)).toMatchObject({ files: 13 + 12 * 5, problems: [] });
});
