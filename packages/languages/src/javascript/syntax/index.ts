import type { LanguageSyntax } from '../../core/syntax/syntax.ts';
import { constructs } from './constructs.ts';
import { declarations } from './declarations.ts';
import { functions, isMain, isSpecial } from './functions.ts';
import { mutation } from './mutation.ts';
import { names, tokens } from './names.ts';
import { statements } from './statements.ts';
import { tests } from './tests.ts';

const JAVASCRIPT = 'tree-sitter-javascript/tree-sitter-javascript.wasm';
const TYPESCRIPT = 'tree-sitter-typescript/tree-sitter-typescript.wasm';

export const syntax: LanguageSyntax = {
  grammars: {
    ...Object.fromEntries(['.js', '.mjs', '.cjs', '.jsx'].map((extension) => [extension, JAVASCRIPT])),
    ...Object.fromEntries(['.ts', '.mts', '.cts'].map((extension) => [extension, TYPESCRIPT])),
    '.tsx': 'tree-sitter-typescript/tree-sitter-tsx.wasm',
  },
  tests,
  launchers: ['spawnSync', 'execSync', 'execFileSync'],
  functions,
  isSpecial,
  isMain,
  tokens,
  names,
  mutation,
  constructs,
  declarations,
  statements,
};
