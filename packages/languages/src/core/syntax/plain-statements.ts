import type { Node } from 'web-tree-sitter';
import { field } from './nodes.ts';
import type { StatementShape } from './syntax.ts';

/** Of a statement that declares nothing, in the grammars of C and Java. */
export function plainShape(node: Node): StatementShape {
  const inner = node.firstNamedChild;
  if (node.type !== 'expression_statement') return { kind: 'other' };
  if (inner?.type !== 'assignment_expression') return { kind: 'expression' };
  const left = field(inner, 'left');
  return left?.type === 'identifier' && field(inner, 'operator')?.type === '='
    ? { kind: 'assignment', declares: [left.text], value: field(inner, 'right') }
    : { kind: 'other' };
}
