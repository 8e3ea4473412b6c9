import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ROOT, read, readAll } from '@exgen/testing/files';
import { expect, test } from 'vitest';
import { jsonSchemas } from './schemas.ts';

test('schemas/ is what the zod schemas generate; "bun run schemas" writes it', () => {
  expect(readAll(join(ROOT, 'schemas'))).toEqual(Object.fromEntries(jsonSchemas()));
});

test('every example config names a schema that exists', () => {
  const configs = [...new Bun.Glob('examples/*/*.yaml').scanSync(ROOT)];
  const unnamed = configs.filter((file) => {
    const schema = /^# yaml-language-server: \$schema=(.+)/.exec(read(ROOT, file))?.[1];
    return !schema || !existsSync(join(ROOT, dirname(file), schema));
  });
  expect(configs.length).toBeGreaterThan(4);
  expect(unnamed).toEqual([]);
});
