import { join } from 'node:path';
import { digestFile } from '@exgen/files';
import { expect, test } from 'vitest';

// The evaluator's command names main.ts, so its path and bytes are in the plan of every stored run with a reward.
test('main.ts is unchanged, so that stored runs resume', () => {
  expect(digestFile(join(import.meta.dirname, 'main.ts'))).toBe(
    'sha256:652a86643a131cbc804acf70f82834796e2767321b0c9a69f6bb7015dcdcf57a',
  );
});
