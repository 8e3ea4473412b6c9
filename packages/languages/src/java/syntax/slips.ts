import { bracedBody, replace } from '../../core/syntax/edits.ts';
import { callArguments, calleeName } from '../../core/syntax/nodes.ts';
import { integerDivision, offByOne, renamedCalls } from '../../core/syntax/slips.ts';
import type { Slip, SlipSyntax } from '../../core/syntax/syntax.ts';

const OTHER_METHODS: Record<string, string[]> = {
  ...{ indexOf: ['lastIndexOf'], replaceAll: ['replaceFirst'], equalsIgnoreCase: ['equals'], startsWith: ['contains'] },
  ...{ isLetter: ['isLetterOrDigit', 'isLowerCase'], isLetterOrDigit: ['isLetter'], ceil: ['floor'] },
};

export const slips: SlipSyntax = {
  never: 'false',
  always: 'true',
  trap: 'if (true) throw new Error("reached")',
  returning: (definition, code) => bracedBody(definition, `return ${code};`),
  others(node): Slip[] {
    if (node.type !== 'method_invocation') return integerDivision(node);
    const name = calleeName(node);
    const bounds = /^(substring|subList|charAt|range|rangeClosed|limit|skip)$/.test(name) ? callArguments(node) : [];
    const skipped = /^(stream|chars)$/.test(name) ? [`${node.text}.skip(1)`] : [];
    return [
      ...renamedCalls(node, OTHER_METHODS),
      ...bounds.flatMap((bound) => offByOne(bound).map((text): Slip => ['off-by-one', replace(bound, text)])),
      ...skipped.map((text): Slip => ['skipped-item', replace(node, text)]),
    ];
  },
};
