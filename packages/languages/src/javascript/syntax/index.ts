import { field, nodeName } from '../../core/syntax/nodes.ts';
import type { LanguageSyntax } from '../../core/syntax/syntax.ts';
import { constructs } from './constructs.ts';
import { declarations } from './declarations.ts';
import { mutation } from './mutation.ts';
import { functions, names } from './names.ts';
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
  isSpecial: ({ name }) => ['constructor', 'toString', 'toJSON', 'valueOf'].includes(name) || name.startsWith('['),
  isMain(node) {
    if (node.type === 'function_declaration') return nodeName(node) === 'main';
    const condition = node.type === 'if_statement' ? (field(node, 'condition')?.text ?? '') : '';
    return ['require.main', 'import.meta', 'typeof module'].some((mark) => condition.includes(mark));
  },
  tokens: { commentMark: '//', literals: ['string', 'template_string', 'string_fragment', 'number', 'regex'] },
  names,
  mutation,
  alternatives: {
    plainError: 'Error',
    reversed: (code) => `((items) => (Array.isArray(items) ? [...items].reverse() : items))(${code})`,
  },
  constructs,
  declarations,
  statements,
};
