import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { readAll, scratch } from '@exgen/testing/files';
import { expect, test } from 'vitest';
import { publishFolder, writeFile } from './index.ts';

test('a folder is published whole or not at all', async () => {
  const folder = scratch({ 'old/a': 'kept' });
  const failing = (draft) => {
    writeFile(join(draft, 'half'), '');
    throw new Error('stop');
  };
  await expect(publishFolder(join(folder, 'new'), failing)).rejects.toThrow('stop');
  await expect(publishFolder(join(folder, 'old'), failing, { replace: true })).rejects.toThrow('stop');
  await expect(publishFolder(join(folder, 'old'), () => {})).rejects.toThrow();
  expect(existsSync(join(folder, 'new'))).toBe(false);
  expect([readdirSync(folder), readAll(folder)]).toEqual([['old'], { 'old/a': 'kept' }]);
});
