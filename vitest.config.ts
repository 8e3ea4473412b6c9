import { join } from 'node:path';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  resolve: {
    alias: [
      { find: /^@test\/(.*)$/, replacement: join(import.meta.dirname, '.ci/testing/$1.ts') },
      { find: /^@exgen\/site$/, replacement: join(import.meta.dirname, 'apps/site/src/index.ts') },
      { find: /^@exgen\/([\w-]+)$/, replacement: join(import.meta.dirname, 'packages/$1/src/index.ts') },
    ],
  },
  test: {
    include: ['{apps,packages,tools,.ci}/**/*.test.ts'],
    reporters: ['./.ci/testing/skips.ts', 'default'],
    // What the tests need of Maven and PyPI is fetched beforehand, by `doctor --install`.
    env: { EXGEN_OFFLINE: '1' },
    // Only a guard against hangs: no test is about speed.
    testTimeout: 180_000,
    hookTimeout: 180_000,
    maxWorkers: '100%',
    expect: { requireAssertions: true, poll: { timeout: 60_000 } },
  },
});
