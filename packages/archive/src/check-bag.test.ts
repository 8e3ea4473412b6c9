import { join } from 'node:path';
import { digestBytes, digestHex, ExgenError } from '@exgen/protocol';
import { scratch, write } from '@exgen/testing/files';
import { madeOf } from '@exgen/testing/texts';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { checkBag } from './check-bag.ts';
import { DECLARATION, decodeName, encodeName, TAGS } from './format.ts';

const HEX = 'ab'.repeat(32);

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
    const [size, sum] = [Buffer.byteLength(content), digestHex(digestBytes(content))];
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

function orRefusal(work) {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof ExgenError)) throw error;
    return error.message;
  }
}
