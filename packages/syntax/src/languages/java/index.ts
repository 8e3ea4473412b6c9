import type { LanguageSyntax } from '../../language.ts';
import { declarations } from './declarations.ts';
import { examples } from './examples.ts';
import { functions } from './functions.ts';
import { entryPoint, tests } from './tests.ts';

export const java: LanguageSyntax = {
  grammars: { '.java': 'tree-sitter-java/tree-sitter-java.wasm' },
  entryPoint,
  tests,
  functions,
  declarations,
  examples,
};
