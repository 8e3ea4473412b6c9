import type { Node } from 'web-tree-sitter';
import { ancestors, field, lineRange, nodeName } from '../../core/syntax/nodes.ts';
import type { DeclaredTest, Edit, LanguageSyntax } from '../../core/syntax/syntax.ts';
import { constructs } from './constructs.ts';
import { declarations } from './declarations.ts';
import { mutation } from './mutation.ts';
import { functions, names } from './names.ts';
import { statements } from './statements.ts';

const JAVASCRIPT = 'tree-sitter-javascript/tree-sitter-javascript.wasm';
const TYPESCRIPT = 'tree-sitter-typescript/tree-sitter-typescript.wasm';
const TESTS = ['test', 'it', 'xtest', 'xit'];
const GROUPS = ['describe', 'xdescribe'];
/** No test has so many modifiers. */
const LONGEST_CHAIN = 20;
const PLAIN_MODIFIERS = ['only', 'skip', 'concurrent', 'serial', 'failing', 'fails'];
const PLAIN_PARENTS = [
  'program',
  'expression_statement',
  'statement_block',
  'arguments',
  'arrow_function',
  'function_expression',
];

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
  constructs,
  declarations,
  statements,
};

function tests(root: Node): DeclaredTest[] {
  return root.descendantsOfType('call_expression').flatMap((call) => {
    const [base = '', ...modifiers] = memberChain(call);
    const [title, body] = field(call, 'arguments')?.namedChildren ?? [];
    if (!TESTS.includes(base) || !title || !body) return [];
    const isPlainGroup = (node: Node): boolean => node.type === 'call_expression' && isPlain(node, GROUPS);
    return {
      name: ['string', 'template_string'].includes(title.type) ? title.text.slice(1, -1) : title.text,
      scope: [],
      ...lineRange(call),
      unconditional:
        isPlain(call, TESTS) && ancestors(call).every((n) => PLAIN_PARENTS.includes(n.type) || isPlainGroup(n)),
      expectedToFail: modifiers.includes('failing') || modifiers.includes('fails'),
    };
  });
}

export function unfocus(root: Node): Edit[] {
  return root.descendantsOfType('member_expression').flatMap((member) => {
    const chain = memberChain(member);
    const object = field(member, 'object');
    if (!object || chain.at(-1) !== 'only' || ![...TESTS, ...GROUPS].includes(chain[0] ?? '')) return [];
    // Line breaks stay, so that reported lines still fit the user's file.
    const text = member.text.slice(object.text.length).replace(/[^\n]/g, ' ');
    return { start: object.endIndex, end: member.endIndex, text };
  });
}

function isPlain(call: Node, bases: string[]): boolean {
  const [base = '', ...modifiers] = memberChain(call);
  return bases.includes(base) && modifiers.every((modifier) => PLAIN_MODIFIERS.includes(modifier));
}

/** `test.only.each(rows)(...)` gives `test`, `only`, `each`. */
function memberChain(node: Node | undefined, depth = 0): string[] {
  if (node?.type === 'identifier') return [node.text];
  if (depth > LONGEST_CHAIN) return [''];
  if (node?.type === 'call_expression') return memberChain(field(node, 'function'), depth + 1);
  if (node?.type !== 'member_expression') return [''];
  return [...memberChain(field(node, 'object'), depth + 1), field(node, 'property')?.text ?? ''];
}
