import type { Node } from 'web-tree-sitter';
import { callArguments, calleeName, callReceiver, field, unwrap } from './nodes.ts';
import type { Assertion, StatementShape } from './syntax.ts';

const EQUALS =
  /^(assert(Array|Iterable|List|Dict|Set|Tuple|Almost)?Equals?|(deep)?(strict)?Equal|TEST_ASSERT_EQUAL.*)$/i;
const CONSTANTS: [name: RegExp, value: string][] = [
  [/^(assert|ok|assertTrue|TEST_ASSERT(_TRUE)?)$/, 'true'],
  [/^(assertFalse|TEST_ASSERT_FALSE)$/, 'false'],
  [/^(assertNull|assertIsNone|TEST_ASSERT_NULL)$/, 'null'],
];
/** Of `expect(x)` and `assertThat(x)`. */
const MATCHERS = /^(toBe|toEqual|toStrictEqual|isEqualTo)$/;
const CONSTANT_MATCHER = /^(?:toBe|is)(True|False|Null|Undefined)$/;

/** The assertions of the usual frameworks, whose calls look alike in every grammar. */
export function readAssertion(statement: Node): Assertion | undefined {
  const call = statement.firstNamedChild;
  if (statement.type === 'assert_statement') return call ? conditionAssertion(call) : undefined;
  const name = statement.type === 'expression_statement' && calleeName(call);
  if (!name) return undefined;
  const [first, second, third] = callArguments(call);
  const receiver = callReceiver(call);
  const [subject] = /^(expect|assertThat)$/.test(calleeName(receiver)) ? callArguments(receiver) : [];
  if (subject) {
    if (/^toThrow(Error)?$/.test(name)) return throwing(subject, first);
    const expected = MATCHERS.test(name) ? first?.text : CONSTANT_MATCHER.exec(name)?.[1];
    return expected ? { sides: [subject.text, expected] } : undefined;
  }
  if (!first) return undefined;
  if (name === 'assertThrows' && second) return throwing(second, first.firstNamedChild);
  if (name === 'throws') return throwing(first, second);
  if (EQUALS.test(name) && second) {
    const tolerance = third?.type.includes('floating_point') ? third.text : undefined;
    return { sides: [first.text, second.text], tolerance };
  }
  const [, constant] = CONSTANTS.find(([pattern]) => pattern.test(name)) ?? [];
  return constant === 'true' ? conditionAssertion(first) : constant ? { sides: [first.text, constant] } : undefined;
}

export function comparedSides(node: Node | undefined): [string, string] | undefined {
  const inner = node && unwrap(node);
  const [left, operator, right] = inner?.childCount === 3 ? inner.children : [];
  if (!left || !right || !['==', '===', 'is'].includes(operator?.type ?? '')) return undefined;
  const [one, other] = calleeName(left) === 'strcmp' && right.text === '0' ? callArguments(left) : [left, right];
  return one && other && [one.text, other.text];
}

function conditionAssertion(condition: Node): Assertion {
  const [receiver, [other]] = [callReceiver(condition), callArguments(condition)];
  if (calleeName(condition) === 'equals' && receiver && other && callArguments(condition).length === 1)
    return { sides: [receiver.text, other.text] };
  return { sides: comparedSides(condition) ?? [condition.text, 'true'] };
}

function throwing(lambda: Node, error: Node | null | undefined): Assertion | undefined {
  const body = field(lambda, 'body');
  const code = body?.firstChild?.type === '{' ? body.text.slice(1, -1).trim() : body?.text;
  return code ? { code, error: error?.type.endsWith('identifier') ? error.text : '' } : undefined;
}

/** Of a statement that declares nothing, in the languages with braces. */
export function plainShape(node: Node): StatementShape {
  const inner = node.firstNamedChild;
  if (node.type !== 'expression_statement') return { kind: 'other' };
  if (inner?.type !== 'assignment_expression') return { kind: 'expression' };
  const left = field(inner, 'left');
  return left?.type === 'identifier' && inner.children.some(({ type }) => type === '=')
    ? { kind: 'assignment', declares: [left.text], value: field(inner, 'right') }
    : { kind: 'other' };
}
