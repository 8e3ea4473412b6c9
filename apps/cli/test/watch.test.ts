import { renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { findTagged, TAG_VARIABLE } from '@exgen/process';
import { exgen, start } from '@exgen/testing/cli';
import { EXERCISE, scratch, within, write } from '@exgen/testing/files';
import { needs } from '@exgen/testing/needs';
import { expect, test } from 'vitest';

const PATIENT = { timeout: 30_000 };

const LAB = {
  'README.md': 'Write `twice`.',
  'twice.py': 'def twice(n): pass',
  'solution/twice.py': 'def twice(n): return 2 * n',
  'test_twice.py': 'from twice import twice\ndef test_a(): assert twice(2) == 4',
};

test('--watch checks again what a save changes, and nothing else', async () => {
  const top = scratch({ 'exgen.yaml': '{}', ...within('a', EXERCISE), ...within('labs/b', LAB) });
  const { seen } = start(top, 'check . --watch --only complete --json --no-cache'.split(' '));
  let rounds = 0;
  const next = async () => {
    await expect.poll(() => seen.stdout.split('\n').length, PATIENT).toBeGreaterThan(++rounds);
    const { exercises, removed } = JSON.parse(seen.stdout.split('\n')[rounds - 1]);
    return [...exercises.map(({ path, verdict }) => `${verdict} ${path}`), ...removed.map((path) => `removed ${path}`)];
  };
  expect(await next()).toEqual(['accepted a', 'accepted labs/b']);

  write(top, { 'labs/b/.twice.py.swp': 'x', 'labs/b/twice.py~': 'x', 'labs/b/check.log': 'x', 'notes.txt': '' });
  for (const text of ['One.', 'Two.', 'TODO']) {
    write(top, { 'a/statement.md.tmp': text });
    renameSync(join(top, 'a/statement.md.tmp'), join(top, 'a/statement.md'));
  }
  expect(await next()).toEqual(['rejected a']);
  write(top, { 'labs/conftest.py': '' });
  expect(await next()).toEqual(['accepted labs/b']);

  write(top, { 'exgen.yaml': 'exclude: [' });
  await expect.poll(() => seen.stderr, PATIENT).toMatch(/error: exgen.yaml/);
  write(top, { 'exgen.yaml': 'exclude: old' });
  expect(await next()).toEqual(['rejected a', 'accepted labs/b']);

  rmSync(join(top, 'a'), { recursive: true });
  write(top, within('new/c', EXERCISE));
  expect(await next()).toEqual(['accepted new/c', 'removed a']);
  write(top, { 'new/c/exercise.json': '{ "title": ' });
  expect(await next()).toEqual(['rejected new/c']);
  expect((await exgen(top, 'check typo --watch')).code).toBe(2);
});

test('a save cancels the check that runs, and Ctrl-C leaves no process', async (context) => {
  await needs(context, 'linux');
  const top = scratch(within('a', EXERCISE));
  const marks = scratch({});
  const stuck = (mark) => ({
    'a/solution/double.js': `await Bun.write('${marks}/${mark}', ''); await Bun.sleep(1e6);\nexport const double = (n) => n;`,
  });
  const started = (mark) => expect.poll(() => Bun.file(join(marks, mark)).exists(), PATIENT).toBe(true);
  write(top, stuck('first'));
  const tag = crypto.randomUUID();
  const args = 'check a --watch --only solution-passes --isolation none --time-limit 5m --no-cache';
  const { child, seen, ended } = start(top, args.split(' '), { [TAG_VARIABLE]: tag });
  await started('first');
  write(top, within('a', EXERCISE));
  await expect.poll(() => seen.stdout, PATIENT).toMatch(/^accepted a/);
  write(top, stuck('second'));
  await started('second');
  expect(findTagged(tag).length).toBeGreaterThan(1);
  child.kill('SIGINT');
  expect((await ended).code).toBe(130);
  await expect.poll(() => findTagged(tag), PATIENT).toEqual([]);
});
