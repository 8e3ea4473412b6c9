import type { LanguageSyntax } from '../../language.ts';
import { declarations } from './declarations.ts';
import { examples } from './examples.ts';
import { functions } from './functions.ts';
import { entryPoint, tests } from './tests.ts';

const GRAMMAR = 'tree-sitter-c/tree-sitter-c.wasm';

export const c: LanguageSyntax = {
  grammars: { '.c': GRAMMAR, '.h': GRAMMAR },
  entryPoint,
  tests,
  functions,
  declarations,
  examples,
};
