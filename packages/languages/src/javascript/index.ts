import { defineLanguage } from '../language.ts';
import { bunTest } from './bun-test.ts';
import { calls } from './calls.ts';
import { bunProgram } from './program.ts';
import { syntax } from './syntax/index.ts';

export const javascript = defineLanguage({
  id: 'javascript',
  name: 'JavaScript',
  aliases: ['js', 'node', 'nodejs', 'node.js'],
  similarTo: ['typescript'],
  extensions: ['.js', '.mjs', '.cjs', '.jsx'],
  program: bunProgram,
  frameworks: [bunTest],
  syntax,
  calls,
});
