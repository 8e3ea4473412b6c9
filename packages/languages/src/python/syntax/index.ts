import type { LanguageSyntax } from '../../core/syntax/syntax.ts';
import { constructs } from './constructs.ts';
import { declarations } from './declarations.ts';
import { functions, isMain, isSpecial } from './functions.ts';
import { mutation } from './mutation.ts';
import { names, tokens } from './names.ts';
import { statements } from './statements.ts';
import { entryPoint, tests } from './tests.ts';

export const syntax: LanguageSyntax = {
  grammars: { '.py': 'tree-sitter-python/tree-sitter-python.wasm' },
  entryPoint,
  tests,
  launchers: ['subprocess', 'runpy'],
  testRunners: ['unittest', 'pytest'],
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
