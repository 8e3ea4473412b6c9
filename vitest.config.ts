import { join } from 'node:path';
import { defineConfig } from 'vitest/config';

const ALL = '{apps,packages,tools,.ci}/**/*.test.ts';
/** They start the command line, sandboxes, compilers or servers. */
const END_TO_END = ['apps/cli/test/**/*.test.ts', '{apps,packages,tools}/**/*.e2e.test.ts'];

export default defineConfig({
  // The paths of tsconfig.json, which does not cover the tests.
  resolve: {
    alias: [
      { find: /^@exgen\/testing\/(.*)$/, replacement: join(import.meta.dirname, 'packages/testing/src/$1.ts') },
      { find: /^@exgen\/site$/, replacement: join(import.meta.dirname, 'apps/site/src/index.ts') },
      { find: /^@exgen\/([\w-]+)$/, replacement: join(import.meta.dirname, 'packages/$1/src/index.ts') },
    ],
  },
  test: {
    projects: [
      { extends: true, test: { name: 'quick', include: [ALL], exclude: END_TO_END } },
      { extends: true, test: { name: 'e2e', include: END_TO_END } },
    ],
    reporters: ['./packages/testing/src/skips.ts', 'default'],
    // What the tests need of Maven and PyPI is fetched beforehand, by `doctor --install`.
    // A cached verdict would test nothing, and a line of progress would depend on the machine's load.
    env: { EXGEN_OFFLINE: '1', EXGEN_NO_CACHE: '1', EXGEN_NO_PROGRESS: '1' },
    // Only a guard against hangs: no test is about speed.
    testTimeout: 180_000,
    hookTimeout: 180_000,
    maxWorkers: '100%',
    expect: { requireAssertions: true, poll: { timeout: 60_000 } },
  },
});
