import type { Node } from 'web-tree-sitter';
import { calleeName } from './nodes.ts';
import type { Finder } from './syntax.ts';

export const CALLS = ['call', 'call_expression', 'method_invocation'];

export function where(types: string | string[], fits: (node: Node) => unknown): Finder {
  return (root) => root.descendantsOfType(types).filter(fits);
}

export function ofType(...types: string[]): Finder {
  return where(types, ({ isNamed }) => isNamed);
}

export function anyOf(...finders: Finder[]): Finder {
  return (root) => finders.flatMap((find) => find(root));
}

export function named(...words: string[]): Finder {
  return where(['identifier', 'type_identifier'], ({ text }) => words.includes(text));
}

/** Calls of functions or methods with these names. */
export function calling(...names: string[]): Finder {
  return where(CALLS, (call) => names.includes(calleeName(call)));
}
