import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { verifyArchive } from '@exgen/archive';
import { toJson } from '@exgen/files';
import { readRegistrationFile } from '@exgen/planner';
import { ExgenError } from '@exgen/protocol';
import { verifyRelease } from '@exgen/release';
import { ROOT, read, readAll, renewSums, scratch, write } from '@exgen/testing/files';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';

const STORED = join(ROOT, 'apps/cli/test/fixtures/format-1');

const aValue = fc.oneof(
  fc.constantFrom(
    undefined,
    null,
    0,
    -1,
    2 ** 53,
    1e308,
    '',
    '.',
    '..',
    '\0',
    '\ud800',
    '__proto__',
    'constructor',
    [],
    {},
  ),
  fc.jsonValue({ maxDepth: 1 }),
);

function placesIn(value, path = []) {
  const entries = typeof value === 'object' && value !== null ? Object.entries(value) : [];
  return entries.flatMap(([key, inner]) => [{ path: [...path, key], was: inner }, ...placesIn(inner, [...path, key])]);
}

/** The text of a JSON or JSON Lines file, in which `change` has made another value of one that `fits`. */
function anEdit(file, text, change, fits = () => true) {
  const parse = () => (file.endsWith('.jsonl') ? text.trim().split('\n') : [text]).map((each) => JSON.parse(each));
  return fc.tuple(fc.constantFrom(...placesIn(parse()).filter(fits)), change).map(([{ path, was }, make]) => {
    const rows = parse();
    path.slice(0, -1).reduce((value, key) => value[key], rows)[path.at(-1)] = make(was);
    return { file, text: rows.map((row) => `${JSON.stringify(row)}\n`).join(''), at: path.join('.') };
  });
}

const toAnyValue = aValue.map((value) => () => value);

/** Writes the edit with its checksum in `list`, for as long as `check` takes. */
async function withEdit(folder, list, { file, text }, check) {
  const before = { [file]: read(folder, file), [list]: read(folder, list) };
  const [was, is] = [before[file], text].map((each) => Bun.SHA256.hash(each, 'hex'));
  write(folder, { [file]: text, [list]: before[list].replace(`${was}  ${file}`, `${is}  ${file}`) });
  try {
    return await check();
  } finally {
    write(folder, before);
  }
}

function copyOfRelease() {
  const folder = scratch();
  cpSync(join(STORED, 'releases/main'), folder, { recursive: true });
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

function refusal(error) {
  if (!(error instanceof ExgenError)) throw error;
  return error.message;
}
