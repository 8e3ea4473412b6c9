// What is put into a program so that a replay can follow it. Each mark only goes before something, so none can overlap.
import type { Node } from 'web-tree-sitter';
import { callArguments, calleeName, closest, field, withoutComments } from '../../core/syntax/nodes.ts';
import type { Edit } from '../../core/syntax/syntax.ts';
import { FUNCTIONS } from '../syntax/names.ts';
import { slips } from '../syntax/slips.ts';

const LOOPS = ['for_statement', 'for_in_statement', 'while_statement', 'do_statement'];
const RAISED = ' globalThis.$exgenRaised = ';

/** A tick at the start of each function, and of each turn of a loop. */
export function ticks(root: Node): Edit[] {
  return root.descendantsOfType([...LOOPS, ...FUNCTIONS]).flatMap((node) => {
    const body = field(node, 'body');
    if (!body) return [];
    if (LOOPS.includes(node.type)) return insert(body.startIndex, ' if ($exgenTick()); else ');
    if (body.type !== 'statement_block') return insert(body.startIndex, ' $exgenTick() ? 0 : ');
    const [first] = withoutComments(body);
    const isDirective = first?.type === 'expression_statement' && first.firstChild?.type === 'string';
    return insert(isDirective ? first.endIndex : body.startIndex + 1, ';$exgenTick();');
  });
}

/** Marks the errors that the program makes itself. One that it catches and throws again stays what it was. */
export function raisedErrors(root: Node): Edit[] {
  const thrown = root.descendantsOfType('throw_statement').flatMap((statement) => {
    const [error] = withoutComments(statement);
    if (!error || error.text === field(closest(statement, ['catch_clause']), 'parameter')?.text) return [];
    const isTrap = statement.text.startsWith(slips.trap);
    return insert(error.startIndex, isTrap ? ' globalThis.$exgenTrap?.(), ' : RAISED);
  });
  const rejected = root.descendantsOfType('new_expression').filter((error) => {
    const call = error.parent?.parent;
    return /^rej(ect)?$/.test(calleeName(call)) && callArguments(call)[0]?.id === error.id;
  });
  return [...thrown, ...rejected.map((error) => insert(error.startIndex, RAISED))];
}

function insert(at: number, text: string): Edit {
  return { start: at, end: at, text };
}
