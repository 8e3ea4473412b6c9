import type { Node } from 'web-tree-sitter';
import { bracedBody, replace } from '../../core/syntax/edits.ts';
import { callArguments, calleeName, callReceiver, field, nodeName } from '../../core/syntax/nodes.ts';
import { integerDivision, offByOne, renamedCalls } from '../../core/syntax/slips.ts';
import type { Slip, SlipKind, SlipSyntax } from '../../core/syntax/syntax.ts';

/** Each takes the same arguments, and gives the same type. */
const OTHER_METHODS: Record<string, string[]> = {
  ...{ indexOf: ['lastIndexOf'], lastIndexOf: ['indexOf'], replaceAll: ['replaceFirst'], equalsIgnoreCase: ['equals'] },
  ...{ startsWith: ['contains'], endsWith: ['contains'], isBlank: ['isEmpty'], compareToIgnoreCase: ['compareTo'] },
  ...{ isLetter: ['isLetterOrDigit', 'isLowerCase'], isLetterOrDigit: ['isLetter'], isAlphabetic: ['isLowerCase'] },
  ...{
    putIfAbsent: ['put'],
    addFirst: ['addLast'],
    addLast: ['addFirst'],
    rangeClosed: ['range'],
    range: ['rangeClosed'],
  },
  ...{ pollFirst: ['pollLast'], pollLast: ['pollFirst'], removeFirst: ['removeLast'], removeLast: ['removeFirst'] },
  ...{ isBefore: ['isAfter'], isAfter: ['isBefore'] },
};
/** These take a position or a count. */
const BOUNDED = /^(substring|subList|charAt|range|rangeClosed|limit|skip|copyOf|copyOfRange|repeat)$/;
const TAKES_REGEX = /^(matches|replaceAll|replaceFirst|split|compile)$/;
/** A part of a regular expression, and what a student may write for it. */
const REGEX_SLIPS: [part: RegExp, kind: SlipKind, others: (found: string) => string[]][] = [
  [
    /(?<=\{|\{\d+,)\d+(?=[,}])/g,
    'off-by-one',
    (count) => [-1, 1].map((step) => `${Math.max(0, Number(count) + step)}`),
  ],
  [/(?<=[\])a-zA-Z])\+/g, 'library-call', () => ['*', '']],
  [/(?<=[\])a-zA-Z])\*/g, 'library-call', () => ['+']],
  [/(?<=^")\^|(?<!\\)\$(?="$)|(?<=[\])a-zA-Z])\?/g, 'dropped-case', () => ['']],
  [/(?<=\w-\w)(?:a-z|A-Z|0-9)|(?:a-z|A-Z|0-9)(?=\w-\w)/g, 'dropped-case', () => ['']],
  [/0-9/g, 'off-by-one', () => ['1-9']],
];
const DECLARATIONS = ['variable_declarator', 'formal_parameter', 'enhanced_for_statement'];

export const slips: SlipSyntax = {
  never: 'false',
  always: 'true',
  trap: 'if (true) throw new Error("reached")',
  returning: (definition, code) => bracedBody(definition, `return ${code};`),
  withoutEnds,
  others(node) {
    if (node.type === 'method_invocation') return inCall(node);
    if (node.type === 'binary_expression') return inArithmetic(node);
    // A sum or a product that overflows, or that loses its fraction. Only a compound assignment compiles with both.
    const type = node.type === 'local_variable_declaration' ? field(node, 'type') : undefined;
    const start = field(field(node, 'declarator'), 'value');
    if (type && start && /^(long|double)$/.test(type.text) && /^[01](\.0|L)?$/.test(start.text)) {
      const name = nodeName(field(node, 'declarator'));
      const isSum = new RegExp(`\\b${RegExp.escape(name)} [+*]= `).test(node.parent?.text ?? '');
      const edit = { start: type.startIndex, end: start.endIndex, text: `int ${name} = ${start.text[0]}` };
      return isSum ? [['division', edit]] : [];
    }
    return integerDivision(node);
  },
};

/** As the nearest declaration before it has it, or else a field. */
function declaredType(variable: Node | undefined): string {
  if (variable?.type !== 'identifier') return '';
  const namesakes = variable.tree.rootNode
    .descendantsOfType(DECLARATIONS)
    .filter((each) => nodeName(each) === variable.text);
  const declaration = namesakes.findLast(({ startIndex }) => startIndex < variable.startIndex) ?? namesakes[0];
  return (field(declaration, 'type') ?? field(declaration?.parent, 'type'))?.text ?? '';
}

/** An array and a list are cut in different ways, so it takes the declaration to tell what compiles. */
function withoutEnds(items: Node): string[] {
  const [code, type] = [items.text, declaredType(items)];
  if (type.endsWith('[]') || /^(toCharArray|split)$/.test(calleeName(items)))
    return [`Math.min(1, ${code}.length), ${code}.length`, `0, Math.max(0, ${code}.length - 1)`].map(
      (range) => `java.util.Arrays.copyOfRange(${code}, ${range})`,
    );
  if (!/^\w*(List|Set|Collection|Deque|Queue)</.test(type) && !/^(entrySet|keySet)$/.test(calleeName(items))) return [];
  return ['skip(1)', `limit(Math.max(0, ${code}.size() - 1))`].map((cut) => `${code}.stream().${cut}.toList()`);
}

function inArithmetic(node: Node): Slip[] {
  const [left, operator, right] = [field(node, 'left'), field(node, 'operator')?.text, field(node, 'right')];
  // The remainder of a negative number is negative.
  const isOdd = operator === '!=' && right?.text === '0' && /% 2$/.test(left?.text ?? '');
  if (isOdd) return [['comparison', replace(node, `${left?.text} == 1`)]];
  const converts = operator === '/' && left?.type === 'cast_expression' && field(left, 'type')?.text === 'double';
  return converts ? [['division', replace(node, `(double) (${field(left, 'value')?.text} / ${right?.text})`)]] : [];
}

function inRegex({ text, startIndex }: Node): Slip[] {
  return REGEX_SLIPS.flatMap(([part, kind, others]) =>
    [...text.matchAll(part)].flatMap(({ 0: found, index }) =>
      others(found).map(
        (other): Slip => [kind, { start: startIndex + index, end: startIndex + index + found.length, text: other }],
      ),
    ),
  );
}

function inCall(call: Node): Slip[] {
  const [name, receiver, args] = [calleeName(call), callReceiver(call), callArguments(call)];
  const [object, first, second] = [receiver, ...args].map((each) => each?.text);
  const instead = (is: unknown, text: string, kind: SlipKind = 'library-call'): Slip[] =>
    is ? [[kind, replace(call, text)]] : [];
  const isMath = object === 'Math';
  const isUsed = call.parent?.type !== 'expression_statement';
  const bounds = BOUNDED.test(name) ? args.slice(name.startsWith('copyOf') ? 1 : 0) : [];
  return [
    ...renamedCalls(call, OTHER_METHODS),
    ...(TAKES_REGEX.test(name) && args[0]?.type === 'string_literal' ? inRegex(args[0]) : []),
    ...bounds.flatMap((bound) => offByOne(bound).map((text): Slip => ['off-by-one', replace(bound, text)])),
    ...instead(/^(stream|chars)$/.test(name), `${call.text}.skip(1)`, 'skipped-item'),
    ...instead(name === 'equals' && object && !second && isUsed, `(${object} == ${first})`, 'comparison'),
    ...instead(
      /^is(Before|After)$/.test(name),
      `!${object}.${name === 'isBefore' ? 'isAfter' : 'isBefore'}(${first})`,
      'comparison',
    ),
    ...instead(isMath && name === 'round', `(int) (${first})`, 'division'),
    ...instead(isMath && name === 'floorMod', `((${first}) % (${second}))`, 'division'),
    ...instead(isMath && name === 'floorDiv', `((${first}) / (${second}))`, 'division'),
    ...instead(isMath && /^(min|max)$/.test(name), `(${first})`),
    ...instead(isMath && /^(min|max)$/.test(name), `(${second})`),
    ...instead(name === 'split' && !second && /\\\\s|\+"$/.test(first ?? ''), `${object}.split(" ")`),
    ...instead(name === 'split' && second, `${object}.split(${first})`),
    ...instead(name === 'getOrDefault', `${object}.get(${first})`),
    ...instead(name === 'merge' && args.length === 3, `${object}.put(${first}, ${second})`),
    ...instead(
      name === 'add' && !second && /^\w*List</.test(declaredType(receiver)) && !isUsed,
      `${object}.add(0, ${first})`,
    ),
    ...instead(/^thenComparing/.test(name), `${object}`, 'dropped-case'),
    ...instead(name === 'clone' && object !== 'super', `${object}`),
  ];
}
