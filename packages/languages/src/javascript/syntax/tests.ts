import type { Node } from 'web-tree-sitter';
import { ancestors, field, lineRange } from '../../core/syntax/nodes.ts';
import type { DeclaredTest, Edit } from '../../core/syntax/syntax.ts';

const TESTS = ['test', 'it', 'xtest', 'xit'];
const GROUPS = ['describe', 'xdescribe', 'suite'];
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

export function tests(root: Node): DeclaredTest[] {
  return root.descendantsOfType('call_expression').flatMap((call) => {
    const [base = '', ...modifiers] = memberChain(call);
    const [title, ...rest] = field(call, 'arguments')?.namedChildren.filter(({ type }) => type !== 'comment') ?? [];
    if (!TESTS.includes(base) || !title) return [];
    // Alone, it may be a table for `each`, or a condition.
    if (rest.length === 0 && (title.type !== 'string' || modifiers.length > 0)) return [];
    const isGenerator = rest.some(({ type }) => type === 'generator_function');
    const isPlainGroup = (node: Node): boolean => node.type === 'call_expression' && isPlain(node, GROUPS);
    return {
      name: ['string', 'template_string'].includes(title.type) ? title.text.slice(1, -1) : title.text,
      scope: [],
      ...lineRange(call),
      unconditional:
        isPlain(call, TESTS) && ancestors(call).every((n) => PLAIN_PARENTS.includes(n.type) || isPlainGroup(n)),
      expectedToFail: modifiers.includes('failing') || modifiers.includes('fails'),
      ...(isGenerator && { body: 'generator' as const }),
      ...(rest.every(({ type }) => type === 'object') && { body: 'none' as const }),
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

/** Makes each row of tests and groups into one call of `$exgenShuffle`, with a function that declares each. */
export function shuffleTests(root: Node): Edit[] {
  const isTest = (statement: Node | null): boolean => {
    const call = statement?.type === 'expression_statement' ? statement.firstNamedChild : null;
    return call?.type === 'call_expression' && isPlain(call, [...TESTS, ...GROUPS]);
  };
  return [root, ...root.descendantsOfType('statement_block')].flatMap((block) => {
    const statements = block.namedChildren.filter(({ type }) => type !== 'comment');
    return statements.flatMap((statement, at) => {
      if (!isTest(statement)) return [];
      const [isFirst, isLast] = [at - 1, at + 1].map((other) => !isTest(statements[other] ?? null));
      const { startIndex: start, endIndex: end, text } = statement;
      // The first and the last character are replaced, so that no two edits are at one place.
      return [
        { start, end: start + 1, text: `${isFirst ? ';$exgenShuffle(' : ''}() => {${text[0]}` },
        { start: end - 1, end, text: `${text.at(-1)}}${isLast ? ');' : ','}` },
      ];
    });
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
