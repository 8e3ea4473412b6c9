import { bracedBody, replace } from '../../core/syntax/edits.ts';
import { callArguments, calleeName, field } from '../../core/syntax/nodes.ts';
import { offByOne, renamedCalls } from '../../core/syntax/slips.ts';
import type { Slip, SlipSyntax } from '../../core/syntax/syntax.ts';

const OTHER_METHODS: Record<string, string[]> = {
  ...{ indexOf: ['lastIndexOf'], find: ['findLast'], findIndex: ['findLastIndex'], replaceAll: ['replace'] },
  ...{ push: ['unshift'], unshift: ['push'], pop: ['shift'], shift: ['pop'], startsWith: ['includes'] },
  ...{ round: ['floor'], floor: ['round', 'trunc'], ceil: ['round'], trim: ['trimStart', 'trimEnd'] },
};
const OVER_ITEMS = ['map', 'filter', 'reduce', 'forEach', 'some', 'every', 'find', 'includes'];

export const slips: SlipSyntax = {
  never: 'false',
  always: 'true',
  trap: "throw new Error('reached')",
  returning: (definition, code) =>
    definition.body.type === 'statement_block'
      ? bracedBody(definition, `return ${code};`)
      : replace(definition.body, `(${code})`),
  withoutEnds: ({ text }) => [`[...${text}].slice(1)`, `[...${text}].slice(0, -1)`],
  others(node): Slip[] {
    if (node.type === 'binary_expression' && field(node, 'operator')?.type === '/')
      return [['division', replace(node, `Math.floor(${node.text})`)]];
    if (node.type === 'regex_flags')
      return [...node.text].map((flag) => ['library-call', replace(node, node.text.replace(flag, ''))]);
    if (node.type !== 'call_expression') return [];
    const [name, receiver] = [calleeName(node), field(field(node, 'function'), 'object')];
    if (!receiver) return [];
    const bounds = /^(slice|substring|splice|at|charAt|repeat)$/.test(name) ? callArguments(node) : [];
    const ends = OVER_ITEMS.includes(name) ? ['1', '0, -1'] : [];
    const comparator = /^(sort|toSorted)$/.test(name) ? callArguments(node) : [];
    return [
      ...renamedCalls(node, OTHER_METHODS),
      ...bounds.flatMap((bound) => offByOne(bound).map((text): Slip => ['off-by-one', replace(bound, text)])),
      ...ends.map((range): Slip => ['skipped-item', replace(receiver, `${receiver.text}.slice(${range})`)]),
      ...comparator.map((each): Slip => ['library-call', replace(each, '')]),
    ];
  },
};
