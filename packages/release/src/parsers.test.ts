import { join } from 'node:path';
import { localPaths } from '@exgen/files';
import { digestBytes, ExgenError, hexOf } from '@exgen/protocol';
import { scratch, write } from '@test/files';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { checkBag } from './archive/check-bag.ts';
import { DECLARATION, decodeName, encodeName, TAGS } from './archive/format.ts';
import { readSigners } from './signature.ts';
import { formatSums, readSums } from './sums.ts';

const HEX = 'ab'.repeat(32);
/** Text that comes near to a format, since random text never does. */
const madeOf = (...pieces) => fc.string({ unit: fc.oneof(fc.constantFrom(...pieces), aLetter), maxLength: 16 });
const aLetter = fc.string({ unit: 'binary', minLength: 1, maxLength: 1 });

test('SHA256SUMS gives back the names and digests that were written', async () => {
  const folder = scratch();
  const aName = madeOf(' ', '  ', '*', '/', '.', '\u2028', HEX).map(
    (name) => `candidates/${name.replaceAll('\n', '')}`,
  );
  await fc.assert(
    fc.property(fc.array(aName), (names) => {
      const [sums, problems] = [new Map(names.map((name) => [name, digestBytes(name)])), []];
      write(folder, { SHA256SUMS: [...formatSums(sums)].join('') });
      expect([readSums(folder, problems), problems]).toEqual([sums, []]);
    }),
    { seed: 1 },
  );
});

test('each line of any SHA256SUMS is empty, a checksum or a problem', async () => {
  const folder = scratch();
  const aText = madeOf(`\n${HEX}  a`, `\n${HEX} *./a`, HEX, ' ', '\n', '\r\n', '\\').map((text) => Buffer.from(text));
  await fc.assert(
    fc.property(fc.oneof(aText, fc.uint8Array()), (bytes) => {
      const problems = [];
      write(folder, { SHA256SUMS: bytes });
      const lines = Buffer.from(bytes).toString().split('\n').filter(Boolean);
      expect(readSums(folder, problems).size + problems.length).toBe(lines.length);
    }),
    { seed: 1 },
  );
});

test("an archive's index gives back any bytes of a name, through plain ASCII", async () => {
  const aName = fc.oneof(fc.uint8Array(), madeOf('%', '%2f', '%25')).map((name) => Buffer.from(name));
  await fc.assert(
    fc.property(aName, (name) => {
      expect(encodeName(name)).toMatch(/^[ -~]*$/);
      expect(decodeName(encodeName(name))).toEqual(name);
    }),
    { seed: 1 },
  );
});

/** Checks a bag with one file of payload. `edit` changes each tag file before its checksum is taken. */
function checkEditedBag(folder, edit) {
  const found = new Map();
  const add = (path, text) => {
    const content = path.startsWith('data/') ? text : edit(path, text);
    write(folder, { [path]: content });
    const [size, sum] = [Buffer.byteLength(content), hexOf(digestBytes(content))];
    found.set(path, { copy: join(folder, path), size, sum });
    return `${sum}  ${path}\n`;
  };
  const index = {
    ...{ run: 'r', created_at: 't', run_path: 'r', config_path: null },
    needs: { programs: [], variables: [], files: [] },
    entries: [{ type: 'file', path: 'data/run/a b', mode: 0o644 }],
  };
  const tags = [
    add(TAGS.declaration, DECLARATION),
    add(TAGS.info, 'Payload-Oxum: 3.1\nExgen-Archive-Format: 1\nRetain-Until: 2030-01-31\n'),
    add(TAGS.index, JSON.stringify(index)),
    add(TAGS.manifest, add('data/run/a b', 'abc')),
  ];
  add(TAGS.tagManifest, tags.join(''));
  const problems = [];
  return { bag: checkBag('bag', found, problems), problems };
}

test('tag files read the same with any line end, separator and case of a checksum that BagIt allows', () => {
  const folder = scratch();
  for (const end of ['\n', '\r\n', '\r'])
    for (const gap of [' ', '\t', ' \t ']) {
      const edit = (_, text) =>
        text.replace(/^([0-9a-f]{64}) +/gm, (_, sum) => sum.toUpperCase() + gap).replaceAll('\n', end);
      expect(checkEditedBag(folder, edit)).toMatchObject({
        bag: { format: 1, retainUntil: '2030-01-31', files: 1, bytes: 3 },
        problems: [],
      });
    }
});

test('any tag file gives a bag, problems, or the advice to upgrade', async () => {
  const folder = scratch();
  const aSplice = fc.tuple(fc.nat(), fc.nat(9), madeOf('\n', ':', '"', '9', '../', 'null', `\n${HEX} `));
  await fc.assert(
    fc.property(fc.constantFrom(...Object.values(TAGS)), aSplice, (tag, [at, cut, insert]) => {
      const splice = (text) => text.slice(0, at % text.length) + insert + text.slice((at % text.length) + cut);
      const result = orRefusal(() => checkEditedBag(folder, (path, text) => (path === tag ? splice(text) : text)));
      if (typeof result === 'string') expect(result).toContain('Upgrade exgen');
      else expect(result.bag === undefined).toBe(result.problems.length > 0);
    }),
    { seed: 1, numRuns: 200 },
  );
});

test('any file of signers is refused, or gives a name and a key on each line', async () => {
  const folder = scratch();
  const read = (text) => {
    write(folder, { signers: text });
    return orRefusal(() => ({ lines: readSigners(join(folder, 'signers'), undefined) }));
  };
  const aLine = fc.oneof(fc.constantFrom('ssh-ed25519 AAAAC3 note', ' a@b ssh-rsa AAAAB3', '# c', ''), madeOf(' AAAA'));
  await fc.assert(
    fc.property(fc.array(aLine, { maxLength: 3 }), fc.constantFrom('\n', '\r\n'), (lines, end) => {
      const result = read(lines.join(end));
      if (typeof result === 'string') expect(result).toContain('signers');
      else expect(result.lines).toMatch(/^([^\s#][^\n]*\s\S+\s+AAAA[^\n]*\n)+$/);
    }),
    { seed: 1 },
  );
});

test("no text keeps the study's folder or a user's name after scrubbing", async () => {
  const { scrub } = localPaths(['/data/people/ada']);
  const aPath = fc.constantFrom('/data/people/ada', '/home/ada', '/Users/ada', 'C:\\Users\\ada');
  const aPlace = fc.tuple(
    fc.constantFrom(' ', '"', '(', '=', '\n', 'file://'),
    aPath,
    fc.constantFrom('/', ' ', "'", ':'),
  );
  await fc.assert(
    fc.property(fc.array(fc.tuple(madeOf('/', '/tmp/', '..', '\\'), aPlace)), (parts) => {
      expect(scrub(parts.map(([text, place]) => `${text} ${place.join('')}`).join(''))).not.toMatch(
        /(people|home|Users)[/\\]ada/,
      );
    }),
    { seed: 1 },
  );
});

function orRefusal(work) {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof ExgenError)) throw error;
    return error.message;
  }
}
