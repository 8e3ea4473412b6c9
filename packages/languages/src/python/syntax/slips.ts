import type { Node } from 'web-tree-sitter';
import { replace } from '../../core/syntax/edits.ts';
import { callArguments, calleeName, callReceiver, field, withoutComments } from '../../core/syntax/nodes.ts';
import { offByOne, renamedCalls } from '../../core/syntax/slips.ts';
import type { Slip, SlipKind, SlipSyntax } from '../../core/syntax/syntax.ts';

const OTHER_METHODS: Record<string, string[]> = {
  ...{ find: ['rfind'], index: ['rindex'], strip: ['lstrip', 'rstrip'], startswith: ['endswith'] },
  ...{ isalpha: ['isalnum', 'islower'], isalnum: ['isalpha'], popleft: ['pop'], floor: ['ceil'], ceil: ['floor'] },
  ...{ sum: ['max', 'mean'], mean: ['median', 'max'], idxmax: ['idxmin'], idxmin: ['idxmax'], nunique: ['count'] },
};
const OTHER_FUNCTIONS: Record<string, string[]> = { round: ['int'], int: ['round'], sum: ['max'], set: ['list'] };
/** Without these, a table is still a table. */
const OPTIONAL_METHODS = ['dropna', 'fillna', 'drop_duplicates', 'sort_values', 'round', 'abs', 'copy'];
const OVER_ITEMS = ['sum', 'min', 'max', 'sorted', 'any', 'all', 'join', 'set', 'Counter', 'reversed'];

export const slips: SlipSyntax = {
  never: 'False',
  always: 'True',
  trap: 'raise SystemExit',
  insert(block, statement, place) {
    const [first, last] = [withoutComments(block)[0], withoutComments(block).at(-1)];
    if (!first || !last) return undefined;
    const isOnOneLine = first.startPosition.row === block.previousSibling?.endPosition.row;
    const gap = isOnOneLine ? '; ' : `\n${indentationOf(first)}`;
    if (place === 'start') return { start: first.startIndex, end: first.startIndex, text: statement + gap };
    return { start: last.endIndex, end: last.endIndex, text: gap + statement };
  },
  returning: ({ body }, code) => replace(body, `return ${code}`),
  withoutEnds,
  others(node) {
    const operator = node.type === 'binary_operator' ? field(node, 'operator') : undefined;
    if (operator?.type === '/' || operator?.type === '//')
      return [['division', replace(operator, operator.type === '/' ? '//' : '/')]];
    return node.type === 'call' ? inCall(node) : [];
  },
};

function indentationOf({ tree, startIndex, startPosition }: Node): string {
  const offset = tree.rootNode.startIndex;
  return tree.rootNode.text.slice(startIndex - startPosition.column - offset, startIndex - offset);
}

function withoutEnds(items: Node): string[] {
  if (calleeName(items) === 'range') return [];
  return ['1:', ':-1'].map((slice) => `list(${items.text})[${slice}]`);
}

function inCall(call: Node): Slip[] {
  const [name, receiver] = [calleeName(call), callReceiver(call)?.text];
  const args = field(call, 'arguments')?.type === 'argument_list' ? callArguments(call) : [];
  const [first, second] = args.filter(({ type }) => type !== 'keyword_argument');
  const when = (is: unknown, kind: SlipKind, target: Node | undefined, texts: () => string[]): Slip[] =>
    is && target ? texts().map((text) => [kind, replace(target, text)]) : [];
  const instead = (is: unknown, text: string): Slip[] => when(is, 'library-call', call, () => [text]);
  return [
    ...renamedCalls(call, receiver ? OTHER_METHODS : OTHER_FUNCTIONS),
    ...args.flatMap((bound) => when(name === 'range', 'off-by-one', bound, () => offByOne(bound))),
    ...when(name === 'range' && !second, 'skipped-item', first, () => [`1, ${first?.text}`]),
    ...when(OVER_ITEMS.includes(name) && !second, 'skipped-item', first, () => withoutEnds(first as Node)),
    ...when(name === 'sorted' || name === 'sum', 'library-call', first, () => [`set(${first?.text})`]),
    ...when(name === 'max' && !receiver && !second, 'initial-value', first, () => [`[0, *${first?.text}]`]),
    ...instead(/^(min|max)$/.test(name) && !receiver && first && !second, `list(${first?.text})[0]`),
    ...instead(/^(min|max)$/.test(name) && !receiver && first && !second, `list(${first?.text})[-1]`),
    ...instead(/^(min|max)$/.test(name) && !receiver && second, `${first?.text}`),
    ...instead(/^(min|max)$/.test(name) && !receiver && second, `${second?.text}`),
    ...instead(receiver && OPTIONAL_METHODS.includes(name), `${receiver}`),
    ...instead(receiver && name === 'append', `${receiver}.insert(0, ${first?.text})`),
    ...instead(receiver && name === 'pop' && args.length < 2, `${receiver}.pop(${first ? '' : '0'})`),
    ...instead(receiver && name === 'split' && !first, `${receiver}.split(" ")`),
    ...instead(receiver && name === 'replace' && args.length === 2, `${call.text.slice(0, -1)}, 1)`),
    ...instead(receiver && name === 'get' && second, `${receiver}[${first?.text}]`),
  ];
}
