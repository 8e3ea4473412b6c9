import { join } from 'node:path';
import { verifyArchive } from '@exgen/archive';
import { toJson } from '@exgen/files';
import { readRegistrationFile } from '@exgen/planner';
import { anEdit, refusal, toAnyValue, withEdit } from '@exgen/testing/edits';
import { ROOT, read, scratch, write } from '@exgen/testing/files';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';

const STORED = join(ROOT, 'apps/cli/test/fixtures/format-1');

test("any value in an archive's index gives an answer", async () => {
  const folder = scratch();
  await Bun.$`tar -xf ${join(STORED, 'archive.tar')} -C ${folder}`;
  const [bag, file] = [join(folder, 'main'), 'exgen-archive.json'];
  const isEarly = ({ path }) => path[1] !== 'entries' || path[2] < 6;
  await fc.assert(
    fc.property(anEdit(file, read(bag, file), toAnyValue, isEarly), async (edit) => {
      const { ok, problems } = await withEdit(bag, 'tagmanifest-sha256.txt', edit, () => verifyArchive(bag));
      expect(ok).toBe(problems.length === 0);
    }),
    { seed: 1, numRuns: 10 },
  );
});

test('a registration with any value is refused, or is read as it will be written', async () => {
  const [folder, file] = [scratch(), 'benchmark.lock.json'];
  const readText = (text) => {
    write(folder, { [file]: text });
    return toJson(readRegistrationFile(join(folder, file)));
  };
  const stored = read(STORED, 'study', file);
  expect(readText(stored)).toBe(stored);
  await fc.assert(
    fc.property(anEdit(file, stored, toAnyValue), async ({ text }) => {
      const written = await Promise.try(readText, text).catch((error) => void refusal(error));
      if (written) expect(readText(written)).toBe(written);
    }),
    { seed: 1, numRuns: 100 },
  );
});
