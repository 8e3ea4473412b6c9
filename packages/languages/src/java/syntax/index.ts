import type { LanguageSyntax } from '../../core/syntax/nodes.ts';
import { constructs } from './constructs.ts';
import { declarations } from './declarations.ts';
import { functions, isMain, isSpecial } from './functions.ts';
import { mutation } from './mutation.ts';
import { names, tokens } from './names.ts';
import { examples } from './statements.ts';
import { entryPoint, tests } from './tests.ts';

export const java: LanguageSyntax = {
  grammars: { '.java': 'tree-sitter-java/tree-sitter-java.wasm' },
  entryPoint,
  tests,
  functions,
  isSpecial,
  isMain,
  tokens,
  names,
  mutation,
  constructs,
  declarations,
  examples,
};
