import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { scratch, write } from '@exgen/testing/files';
import { afterEach, expect, test, vi } from 'vitest';
import { cached, inspectCacheAgain } from './cache.ts';
import { MachineFault } from './machine-fault.ts';

afterEach(() => void vi.unstubAllEnvs());

const entry = () => cached('kind', 'key', async (draft) => write(draft, { 'a.jar': 'whole', 'in/b.py': 'whole' }));

test.for([
  ['a.jar', (folder) => write(folder, { 'a.jar': 'whale' })],
  ['in/b.py', (folder) => write(folder, { 'in/b.py': 'who' })],
  ['a.jar', (folder) => rmSync(join(folder, 'a.jar'))],
  ['.stamps.json', (folder) => write(folder, { '.stamps.json': '{' })],
])('damage to %s is named, and deleting the entry mends it', async ([file, damage]) => {
  vi.stubEnv('EXGEN_CACHE', scratch());
  const folder = await entry();
  inspectCacheAgain();
  damage(folder);
  expect(inspectCacheAgain).toThrow(MachineFault);
  await expect(entry()).rejects.toThrow(`${file} is missing, changed or unreadable in ${folder}. Delete that folder`);
  rmSync(folder, { recursive: true });
  expect(await Bun.file(join(await entry(), 'a.jar')).text()).toBe('whole');
});

test('a cache that cannot be written is a fault of the machine', async () => {
  vi.stubEnv('EXGEN_CACHE', join(scratch({ file: '' }), 'file/cache'));
  await expect(entry()).rejects.toThrow(MachineFault);
  await expect(entry()).rejects.toThrow(/cannot fill its cache .*file\/cache.*EXGEN_CACHE/s);
});
