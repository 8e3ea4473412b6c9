import { javascript } from '../javascript/index.ts';
import { defineLanguage } from '../language.ts';

/** It may be mixed with JavaScript, and is run and read in the same way. */
export const typescript = defineLanguage({
  id: 'typescript',
  name: 'TypeScript',
  aliases: ['ts'],
  similarTo: ['javascript'],
  extensions: ['.ts', '.mts', '.cts', '.tsx'],
  program: javascript.program,
  frameworks: javascript.frameworks,
  testGuide:
    'Jest style, in `*.test.ts`, as in `import { total } from "./shop"`, with no config. Types are not checked',
  syntax: javascript.syntax,
  calls: javascript.calls,
  replay: javascript.replay,
});
