import type { LanguageSyntax } from '../../core/syntax/nodes.ts';
import { constructs } from './constructs.ts';
import { declarations } from './declarations.ts';
import { functions, isMain, isSpecial } from './functions.ts';
import { mayShowHashes } from './hashes.ts';
import { mutation } from './mutation.ts';
import { names, tokens } from './names.ts';
import { examples } from './statements.ts';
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
