import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { toFileName } from './index.ts';

test('ids become file names without collisions', async () => {
  expect(['HumanEval/0', '..', 'a~2F', 'é'].map(toFileName)).toEqual(['HumanEval~2F0', '~2E~2E', 'a~7E2F', '~C3~A9']);
  const id = fc.string({
    unit: fc.constantFrom('/', '~', '2', 'F', '.', 'é', '-'),
    minLength: 1,
    maxLength: 90,
    size: 'max',
  });
  await fc.assert(
    fc.property(fc.uniqueArray(id), (ids) => {
      const names = ids.map(toFileName);
      expect(new Set(names).size).toBe(ids.length);
      for (const name of names) expect(name).toMatch(/^[\w~][\w.~-]{0,159}$/);
    }),
    { seed: 1 },
  );
});
