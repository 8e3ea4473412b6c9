import type { Node } from 'web-tree-sitter';
import { bracedBody, replace } from '../../core/syntax/edits.ts';
import { callArguments, calleeName, callReceiver, field, withoutComments } from '../../core/syntax/nodes.ts';
import { offByOne, renamedCalls } from '../../core/syntax/slips.ts';
import type { Slip, SlipKind, SlipSyntax } from '../../core/syntax/syntax.ts';

const OTHER_METHODS: Record<string, string[]> = {
  ...{ indexOf: ['lastIndexOf'], find: ['findLast'], findIndex: ['findLastIndex'], replaceAll: ['replace'] },
  ...{ lastIndexOf: ['indexOf'], findLast: ['find'], findLastIndex: ['findIndex'], reduceRight: ['reduce'] },
  ...{ push: ['unshift'], unshift: ['push'], pop: ['shift'], shift: ['pop'], flatMap: ['map'] },
  ...{ startsWith: ['includes'], endsWith: ['includes'], padStart: ['padEnd'], padEnd: ['padStart'] },
  ...{ round: ['floor', 'ceil'], floor: ['round', 'trunc'], ceil: ['round', 'floor'], trunc: ['floor', 'round'] },
  ...{ trim: ['trimStart', 'trimEnd'], isInteger: ['isFinite'], parseFloat: ['parseInt'] },
};
const OTHER_FUNCTIONS: Record<string, string[]> = { parseFloat: ['parseInt'], Number: ['parseInt'] };
const OVER_ITEMS = ['map', 'filter', 'reduce', 'forEach', 'some', 'every', 'find', 'findIndex', 'includes', 'flatMap'];
/** A student forgets the last argument when there are so many: a comparator, a first value, a radix, a depth, an end. */
const FULL_ARITY: Record<string, number> = { sort: 1, toSorted: 1, flat: 1, reduce: 2, parseInt: 2, slice: 2 };

export const slips: SlipSyntax = {
  never: 'false',
  always: 'true',
  trap: "throw new Error('reached')",
  returning: (definition, code) =>
    definition.body.type === 'statement_block'
      ? bracedBody(definition, `return ${code};`)
      : replace(definition.body, `(${code})`),
  withoutEnds(items) {
    const list = field(items.parent, 'operator')?.type === 'in' ? undefined : `[...${items.text}]`;
    return list ? [`${list}.slice(1)`, `${list}.slice(0, -1)`] : [];
  },
  others(node) {
    const [first] = withoutComments(node);
    switch (node.type) {
      case 'binary_expression':
        return inOperation(node);
      case 'call_expression':
        return inCall(node);
      case 'augmented_assignment_expression': {
        const operator = field(node, 'operator');
        return when(operator?.type === '??=', 'comparison', operator, '||=');
      }
      case 'regex':
        return inRegex(node);
      case 'optional_chain':
        return when(true, 'dropped-case', node, node.parent?.type === 'member_expression' ? '.' : '');
      case 'new_expression':
        // Duplicates are kept.
        return when(
          calleeName(node) === 'Set' && node.parent?.type === 'spread_element',
          'library-call',
          node,
          callArguments(node)[0]?.text ?? '[]',
        );
      case 'spread_element':
        return inSpread(node);
      case 'break_statement':
        return when(node.parent?.type === 'switch_case' && node.parent.nextNamedSibling, 'dropped-case', node, ';');
      case 'await_expression':
        return when(node.parent?.type !== 'expression_statement', 'library-call', node, first?.text ?? '');
      default:
        return [];
    }
  },
};

function when(is: unknown, kind: SlipKind, target: Node | undefined, ...texts: string[]): Slip[] {
  return is && target ? texts.map((text) => [kind, replace(target, text)]) : [];
}

/** The greatest or the least of many, as a loop gets it wrong. */
function inSpread(spread: Node): Slip[] {
  const name = calleeName(spread.parent?.parent);
  const ends = ['0, 1', '-1', '1', '0, -1'].map((range) => `...[${spread.text}].slice(${range})`);
  return [
    ...when(name === 'max' && spread.parent?.namedChildCount === 1, 'initial-value', spread, `0, ${spread.text}`),
    ...when(name === 'max' || name === 'min', 'skipped-item', spread, ...ends),
  ];
}

function inOperation(node: Node): Slip[] {
  const [left, operator, right] = ['left', 'operator', 'right'].map((name) => field(node, name));
  if (!left || !operator || !right) return [];
  const [sign, against] = [operator.type, right.text];
  // `typeof x === 'undefined'` asks about x.
  const subject = /^["']undefined["']$/.test(against) ? field(left, 'argument') : left;
  const isAbsent = subject !== left || /^(undefined|null)$/.test(against);
  const isEmpty = isAbsent || /^(0|""|'')$/.test(against);
  const isLength = /\.(length|size)$/.test(left.text);
  const truthy = subject?.type === 'binary_expression' ? `(${subject.text})` : subject?.text;
  const isPresence = sign === 'in' || (isEmpty && /^!==?$|^>=?$/.test(sign));
  const isSearch = /ndex/.test(calleeName(left)) || /index/i.test(left.text);
  return [
    ...when(sign === '/', 'division', node, `Math.floor(${node.text})`),
    ...when(sign === '??', 'comparison', operator, '||'),
    // 0, "" and false count as missing.
    ...when(isEmpty && !isLength && /^===?$/.test(sign), 'comparison', node, `!${truthy}`),
    ...when(isPresence && !isLength, 'comparison', node, sign === 'in' ? `${against}[${left.text}]` : `!!${truthy}`),
    ...when(isAbsent && /^[=!]=$/.test(sign), 'comparison', operator, `${sign}=`),
    // What is found at index 0 counts as not found.
    ...when(isSearch && against === '-1' && /^(!==?|>)$/.test(sign), 'off-by-one', node, `${left.text} > 0`),
    ...when(isSearch && against === '-1' && /^===?$/.test(sign), 'off-by-one', node, `${left.text} <= 0`),
    // `%` keeps the sign, which `(x % n + n) % n` makes up for.
    ...when(sign === '%' && left.text.includes(`% ${against}`), 'dropped-case', node, remainderIn(left, against)),
    ...when(
      /^!==?$/.test(sign) && against === '0' && left.text.endsWith('% 2'),
      'comparison',
      node,
      `${left.text} === 1`,
    ),
  ];
}

function remainderIn(sum: Node, divisor: string): string {
  const remainder = sum.descendantsOfType('binary_expression').find(({ text }) => text.endsWith(`% ${divisor}`));
  return `(${(remainder ?? sum).text})`;
}

function inCall(call: Node): Slip[] {
  const [name, receiver, args] = [calleeName(call), callReceiver(call), callArguments(call)];
  const [first, second] = args;
  const shorter = `(${args
    .slice(0, -1)
    .map(({ text }) => text)
    .join(', ')})`;
  const bounds =
    receiver && /^(slice|substring|splice|at|charAt|repeat|padStart|padEnd|toFixed)$/.test(name) ? args : [];
  const isExtreme = receiver?.text === 'Math' && /^(min|max)$/.test(name) && args.length === 2;
  const isOwnKey = receiver?.text === 'Object' && name === 'hasOwn';
  return [
    ...renamedCalls(call, receiver ? OTHER_METHODS : OTHER_FUNCTIONS),
    ...bounds.flatMap((bound) => when(true, 'off-by-one', bound, ...offByOne(bound))),
    ...['1', '0, -1'].flatMap((range) =>
      when(OVER_ITEMS.includes(name), 'skipped-item', receiver, `${receiver?.text}.slice(${range})`),
    ),
    ...when(FULL_ARITY[name] === args.length, 'library-call', field(call, 'arguments'), shorter),
    // The default order is that of texts, also where a comparator goes on to reverse it.
    ...when(/^(sort|toSorted)$/.test(name) && first, 'library-call', call, `${receiver?.text}.${name}().reverse()`),
    ...when(/^(sort|toSorted)$/.test(name), 'library-call', receiver, `[...new Set(${receiver?.text})]`),
    ...when(name === 'split' && first?.type === 'regex' && first.text.includes('\\s'), 'library-call', first, "' '"),
    ...when(/^pad(Start|End)$/.test(name) && receiver, 'library-call', call, `${receiver?.text}`),
    ...when(isExtreme, 'library-call', call, `(${first?.text})`, `(${second?.text})`),
    ...when(isOwnKey, 'comparison', call, `${first?.text}[${second?.text}]`),
    ...when(name === 'hasOwnProperty' && receiver, 'comparison', call, `${receiver?.text}[${first?.text}]`),
  ];
}

/** Without a flag, an anchor, a repetition or the letters of one case. */
function inRegex(regex: Node): Slip[] {
  const [pattern, flags] = [field(regex, 'pattern'), field(regex, 'flags')];
  const source = pattern?.text ?? '';
  const others = [/^\^/, /(?<!\\)\$$/, /(?<=[\]a-zA-Z])\+/, /A-Z(?=a-z)|(?<=a-z)A-Z/]
    .map((part) => source.replace(part, ''))
    .filter((other) => other && other !== source);
  return [
    ...when(true, 'library-call', pattern, ...others),
    ...[...(flags?.text ?? '')].flatMap((flag) =>
      when(true, 'library-call', flags, `${flags?.text.replace(flag, '')}`),
    ),
  ];
}
