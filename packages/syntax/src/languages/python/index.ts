import type { LanguageSyntax } from '../../language.ts';
import { constructs } from './constructs.ts';
import { declarations } from './declarations.ts';
import { examples } from './examples.ts';
import { functions, isMain, isSpecial } from './functions.ts';
import { mayShowHashes } from './hashes.ts';
import { mutation } from './mutation.ts';
import { names, tokens } from './names.ts';
import { entryPoint, tests } from './tests.ts';

export const python: LanguageSyntax = {
  grammars: { '.py': 'tree-sitter-python/tree-sitter-python.wasm' },
  entryPoint,
  mayShowHashes,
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
