import { syntax as inC } from '../../c/syntax/index.ts';
import { field } from '../../core/syntax/nodes.ts';
import type { LanguageSyntax } from '../../core/syntax/syntax.ts';
import { EXTENSIONS, HEADERS, withoutCommentText } from '../sources.ts';
import { constructs } from './constructs.ts';
import { declarations } from './declarations.ts';
import { mutation } from './mutation.ts';
import { functions, names } from './names.ts';
import { statements } from './statements.ts';
import { tests } from './tests.ts';

const GRAMMAR = 'tree-sitter-cpp/tree-sitter-cpp.wasm';
const NOT_C =
  /\w::\w|\bnamespace\s+[\w:]*\s*[{;]|\bclass\s+\w+\s*[{:;]|\btemplate\s*<|#\s*include\s*<\w+>|\b(public|private):|\w&\s+\w+\s*[,)]|\)\s*const\s*[{;]/;

export const syntax: LanguageSyntax = {
  grammars: Object.fromEntries([...EXTENSIONS, ...HEADERS, '.h'].map((extension) => [extension, GRAMMAR])),
  owns: (path, text) => !path.endsWith('.h') || NOT_C.test(withoutCommentText(text).replace(/".*"/g, '')),
  entryPoint: (root) => functions(root).find(({ name, scope }) => name === 'main' && scope.length === 0)?.name,
  tests,
  functions,
  // Constructors and destructors have no type. Loops and streams call the others without naming them.
  isSpecial: (definition) =>
    !field(definition.node, 'type') ||
    /^(operator\b|(begin|end|what)$)/.test(definition.name) ||
    inC.isSpecial(definition),
  isMain: inC.isMain,
  tokens: { commentMark: '//', literals: [...inC.tokens.literals, 'raw_string_literal', 'user_defined_literal'] },
  names,
  mutation,
  constructs,
  declarations,
  statements,
};
