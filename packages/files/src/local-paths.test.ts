import { tree } from '@exgen/testing/files';
import { madeOf } from '@exgen/testing/texts';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { localPaths } from './local-paths.ts';

const { scrub, isInFiles } = localPaths(['/data/people/ada', '/app', '/']);

test.for([
  ['at /data/people/ada/x.py:3', 'at .../x.py:3'],
  ['file:///Users/ada/x and "/root/y"', 'file://.../x and ".../y"'],
  ['cc -I/home/ada/include', 'cc -I.../include'],
  ['"a\\n/home/ada/x"', '"a\\n.../x"'],
  ['C:\\Users\\ada\\x', '...\\x'],
  ['/work/ada/.exgen/runs/s/attempts/a', '.../attempts/a'],
  ['/app/x, src/app/x and /apple', '.../x, src/app/x and /apple'],
  ['https://example.org/home/page, a / b', 'https://example.org/home/page, a / b'],
])('scrubs %s', ([text, scrubbed]) => expect(scrub(text)).toBe(scrubbed));

test.for([
  [{ a: 'open("/home/ada/in.txt")' }, true],
  [{ a: Buffer.from('\ufeff/Users/ada/x', 'utf16le') }, true],
  [{ a: Buffer.from('\0\xff/data/people/ada/x\0', 'latin1') }, true],
  [{ 'tests/data/people/ada/x': '' }, true],
  [{ a: 'cd /home/user/docs, /tmp/a/b, /root/left, /home/$USER or /app' }, false],
  [{ 'src/home/index.js': '' }, false],
])('finds a local path in a candidate, and not one that an exercise is about: %#', ([files, found]) =>
  expect(isInFiles(tree(files))).toBe(found),
);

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
