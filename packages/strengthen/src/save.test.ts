import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { readTree } from '@exgen/files';
import { scratch } from '@exgen/testing/files';
import { expect, test } from 'vitest';
import { save } from './save.ts';

const CHANGE = [{ path: 'a.ipynb', before: 'old\n', text: 'new\n' }];

const labIn = (top) => ({ path: join(top, 'lab'), folder: join(top, 'lab'), name: 'lab' });

test('--write does not replace a file that was edited after it was read', async () => {
  const top = scratch({ 'lab/a.ipynb': 'edited\n' });
  expect(await save(labIn(top), CHANGE, [], { write: true })).toMatchObject({ status: 'refused', written_to: null });
  expect(readFileSync(join(top, 'lab/a.ipynb'), 'utf8')).toBe('edited\n');
});

test('--write keeps a link, and a private file private', async () => {
  const top = scratch({ 'lab/README.md': '', 'a.ipynb': '\uFEFFold\r\n' });
  chmodSync(join(top, 'a.ipynb'), 0o600);
  symlinkSync('../a.ipynb', join(top, 'lab/a.ipynb'));
  await save(labIn(top), CHANGE, [], { write: true });
  expect(lstatSync(join(top, 'lab/a.ipynb')).isSymbolicLink()).toBe(true);
  expect(readFileSync(join(top, 'a.ipynb'), 'utf8')).toBe('new\n');
  expect(statSync(join(top, 'a.ipynb')).mode & 0o777).toBe(0o600);
});

test('--out writes nothing to the original through a link', async () => {
  const top = scratch({ 'lab/README.md': '', 'shared/test_a.py': '' });
  symlinkSync(join(top, 'shared'), join(top, 'lab/tests'));
  const saved = await save(labIn(top), [{ path: 'tests/test_b.py', text: '' }], [], { out: scratch({}) });
  expect(readdirSync(join(top, 'shared'))).toEqual(['test_a.py']);
  expect(saved.status).toBe('refused');
});

test('--write finishes what a kill has left, and nothing half written is read as a test', async () => {
  const top = scratch({ 'lab/tests/strengthened-01.ans': '3\n', 'lab/tests/.exgen-draft-0a1B/1': '1' });
  const files = [
    { path: 'tests/strengthened-01.in', text: '17\n' },
    { path: 'tests/strengthened-01.ans', text: '3\n' },
  ];
  expect(await save(labIn(top), files, [], { write: true })).toEqual({ written_to: join(top, 'lab') });
  expect([...readTree(join(top, 'lab')).keys()]).toEqual(['tests/strengthened-01.ans', 'tests/strengthened-01.in']);
  const other = [{ path: 'tests/strengthened-01.ans', text: '8\n' }];
  expect(await save(labIn(top), other, [], { write: true })).toMatchObject({ status: 'refused' });
});
