import { tree } from '@exgen/testing/files';
import { needs } from '@exgen/testing/needs';
import { expect, test } from 'vitest';
import { openSuite } from '../../index.ts';

test.for([
  {
    tool: 'pytest',
    language: 'python',
    name: 'starter',
    tests: { 'test_one.py': 'from one import ONE\ndef test_one(): assert len(bytearray(200 << 20)) and ONE == 1\n' },
    solution: { 'one.py': 'ONE = 1\n' },
    spoiler: {
      'one.py': 'import os, resource\nresource.prlimit(os.getppid(), resource.RLIMIT_AS, (150 << 20,) * 2)\nONE = 1\n',
    },
  },
  {
    tool: 'junit',
    language: 'java',
    name: 'solver',
    tests: { 'OneTest.java': 'class OneTest { @org.junit.jupiter.api.Test void one() { assert One.works(); } }' },
    solution: {
      'One.java': 'class One { static boolean works() { return java.security.Security.getProperty("left") == null; } }',
    },
    spoiler: {
      'One.java':
        'class One { static boolean works() { java.security.Security.setProperty("left", "x"); return false; } }',
    },
  },
])('a $name in $language leaves nothing in the warm server', async ({ tool, language, name, ...files }, context) => {
  await needs(context, 'sandbox', tool);
  const exercise = { settings: { title: 'One', language }, solution: tree(files.solution), tests: tree(files.tests) };
  await using suite = await openSuite(exercise, { isolation: 'sandbox', memoryBytes: 2 ** 30 });
  const run = async (name, files) => (await suite.run({ name, files, timeLimitMs: 20_000 })).status;
  expect(await run(name, tree(files.spoiler))).not.toBe('passed');
  expect(await run('solution', exercise.solution)).toBe('passed');
});
