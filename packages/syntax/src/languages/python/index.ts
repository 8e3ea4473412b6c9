import type { LanguageSyntax } from '../../language.ts';
import { declarations } from './declarations.ts';
import { examples } from './examples.ts';
import { functions } from './functions.ts';
import { entryPoint, tests } from './tests.ts';

export const python: LanguageSyntax = {
  grammars: { '.py': 'tree-sitter-python/tree-sitter-python.wasm' },
  entryPoint,
  tests,
  functions,
  declarations,
  examples,
};
