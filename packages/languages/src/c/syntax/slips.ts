import { bracedBody } from '../../core/syntax/edits.ts';
import { integerDivision, renamedCalls } from '../../core/syntax/slips.ts';
import type { SlipSyntax } from '../../core/syntax/syntax.ts';

const OTHER_FUNCTIONS = { isalpha: ['isalnum', 'islower'], isalnum: ['isalpha'], strchr: ['strrchr'], ceil: ['floor'] };

export const slips: SlipSyntax = {
  never: '0',
  always: '1',
  trap: '__builtin_trap()',
  returning: (definition, code) => bracedBody(definition, `return ${code};`),
  others: (node) => (node.type === 'call_expression' ? renamedCalls(node, OTHER_FUNCTIONS) : integerDivision(node)),
};
