import { extname, join } from 'node:path';
import { dataDriver } from '../core/probe/driver.ts';
import { defineLanguage } from '../language.ts';
import { bun } from './bun.ts';
import { jest } from './jest.ts';
import { nodeTest } from './node-test.ts';
import { bunProgram } from './program.ts';
import { replay } from './replay/driver.ts';
import { syntax } from './syntax/index.ts';
import { vitest } from './vitest.ts';

export const javascript = defineLanguage({
  id: 'javascript',
  name: 'JavaScript',
  aliases: ['js', 'node', 'nodejs', 'node.js'],
  similarTo: ['typescript'],
  extensions: ['.js', '.mjs', '.cjs', '.jsx'],
  program: bunProgram,
  frameworks: [bun, jest, vitest, nodeTest],
  testGuide: 'Jest style, run by Bun, in `*.test.js`, as in `import { total } from "./shop.js"`, with no config',
  syntax,
  replay,
  calls: {
    framework: 'bun',
    ...dataDriver({
      runner: ['exgen-calls.test.ts', join(import.meta.dirname, 'runner/calls.ts')],
      isTest: bun.isTestFile,
      isModule: (path) => extname(path) in syntax.grammars && !/\.(config|d)\.\w+$/.test(path),
    }),
  },
});
