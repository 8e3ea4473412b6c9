import type { Node } from 'web-tree-sitter';
import { combining as combiningInC, mutation as inC } from '../../c/syntax/mutation.ts';
import { bracedBody } from '../../core/syntax/edits.ts';
import { callArguments, calleeName, closest, field, withoutComments } from '../../core/syntax/nodes.ts';
import type { CombiningSyntax, MutationSyntax } from '../../core/syntax/syntax.ts';
import { declarators, typeOf } from './names.ts';

const TYPES =
  /^(template_(argument|parameter)_list|static_assert_declaration|enumerator_list|noexcept|linkage_\w+|attribute_\w+)$/;
/** What these do, no assertion can see. */
const HOUSEKEEPING = /^(reserve|shrink_to_fit|sync_with_stdio|tie|flush|close|lock|unlock)$/;
const OPPOSITES = new Map(
  Object.entries({
    ...{ min: 'max', max: 'min', min_element: 'max_element', max_element: 'min_element' },
    ...{ all_of: 'any_of', any_of: 'all_of', front: 'back', back: 'front' },
  }),
);

const combining: CombiningSyntax = {
  canCopy: ({ node, body }) =>
    body.type === 'compound_statement' &&
    !node.hasError &&
    // The compiler may run it itself, and then knows no mutant's number.
    !node.children.some(({ text }) => /^const(expr|eval)$/.test(text)) &&
    body.descendantsOfType('labeled_statement').length === 0,
  chooser(_, name) {
    const read = 'const char *text = std::getenv("EXGEN_MUTANT"); return text ? std::atoi(text) : 0;';
    const text = `#include <cstdlib>\n#ifndef ${name}_defined\n#define ${name}_defined\ninline int ${name}() { static const int number = [] { ${read} }(); return number; }\n#endif\n`;
    return [{ start: 0, end: 0, text }];
  },
  select: combiningInC.select,
};

export const mutation: MutationSyntax = {
  slips: inC.slips,
  combining,
  isExempt(node) {
    const inner = node.type === 'expression_statement' ? node.firstNamedChild : node;
    if (TYPES.test(node.type) || node.parent?.type === 'throw_statement' || inner?.type === 'delete_expression')
      return true;
    if (node.type === 'expression_statement' && /^(std::)?c(err|log)\b/.test(node.text)) return true;
    const isHousekeeping =
      node.type === 'expression_statement' && HOUSEKEEPING.test(calleeName(inner)) && !node.text.startsWith('std::tie');
    return (
      isHousekeeping ||
      /^(std::)?\w+_(error|argument|range)\(/.test(node.type === 'field_initializer' ? node.text : '') ||
      inC.isExempt(node)
    );
  },
  // They are streams more often than shifts.
  swaps: { '<<': '', '>>': '', and: 'or', or: 'and' },
  condition(node) {
    const clause = field(node, 'condition');
    const value =
      clause?.type === 'condition_clause' && node.type !== 'switch_statement' ? field(clause, 'value') : undefined;
    return value?.type === 'declaration' ? field(value, 'value') : value;
  },
  emptyStatement: '{}',
  isNeeded: inC.isNeeded,
  otherCall(call) {
    const [name, callee] = [calleeName(call), field(call, 'function')?.text ?? ''];
    const opposite = callee.endsWith(name) && !callee.includes('numeric_limits') && OPPOSITES.get(name);
    if (opposite) return `${callee.slice(0, -name.length)}${opposite}${field(call, 'arguments')?.text}`;
    return callArguments(call).length === 1 ? inC.otherCall(call) : undefined;
  },
  otherResult(value) {
    const owner = closest(value, ['function_definition', 'lambda_expression']);
    if (
      owner?.type !== 'function_definition' ||
      returnsReference(owner) ||
      /^(\{\s*\}|nullptr|(std::)?nullopt)$/.test(value.text)
    )
      return undefined;
    const type = typeOf(owner) ?? '';
    if (type === 'bool') return `!(${value.text})`;
    return /^(unsigned|int|long|short|double|float|size_t|u?int\d+_t)\b[^*]*$/.test(type)
      ? `(${value.text}) + 1`
      : type
        ? '{}'
        : undefined;
  },
  guts(definition) {
    const { node, body } = definition;
    const [first, ...others] = withoutComments(body);
    const type = field(node, 'type') ? typeOf(node) : 'void';
    const isConstant = others.length === 0 && /^return (0|false|true|nullptr|\{\});$/.test(first?.text ?? '');
    if (!first || !type || isConstant || returnsReference(node) || body.type !== 'compound_statement') return [];
    const statements = type === 'void' ? [''] : type === 'bool' ? ['return true;', 'return false;'] : ['return {};'];
    return statements.map((statement) => bracedBody(definition, statement));
  },
};

function returnsReference(definition: Node): boolean {
  return declarators(field(definition, 'declarator')).some(({ type }) => type === 'reference_declarator');
}
