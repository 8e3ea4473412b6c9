import type { Node } from 'web-tree-sitter';
import { calleeName } from './nodes.ts';

export const CONSTRUCTS = [
  ...(['loops', 'for', 'while', 'do-while', 'nested-loops', 'recursion', 'conditionals', 'switch'] as const),
  ...(['functions', 'classes', 'inheritance', 'interfaces', 'abstract-classes', 'generics', 'enums'] as const),
  ...(['records', 'structs', 'pointers', 'exceptions', 'streams', 'lambdas', 'comprehensions'] as const),
  ...(['generators', 'async', 'regex', 'lists', 'maps', 'sets', 'sorting'] as const),
];
export type Construct = (typeof CONSTRUCTS)[number];

export type Finder = (root: Node) => Node[];
export type Finders = Partial<Record<Construct, Finder>>;

interface FoundCall {
  node: Node;
  name: string;
  /** It is on some other object, whose method may only share its name with one of the program's. */
  isOnOther: boolean;
}

export interface ConstructSyntax {
  /** A construct that the language lacks has no entry. Loops, functions and recursion are derived. */
  sure: Finders;
  /** What some would count as the construct, and others not. */
  doubtful: Finders;
  calls(root: Node): FoundCall[];
  /** Where several functions can have one name: whether this one takes the call's arguments. */
  accepts?(definition: Node, call: Node): boolean;
}

export function ofType(...types: string[]): Finder {
  return (root) => root.descendantsOfType(types).filter(({ isNamed }) => isNamed);
}

/** Nodes of these types that read as one of the words. */
export function spelled(types: string[], ...words: string[]): Finder {
  return (root) => root.descendantsOfType(types).filter(({ text }) => words.includes(text));
}

export function anyOf(...finders: Finder[]): Finder {
  return (root) => finders.flatMap((find) => find(root));
}

export function named(...words: string[]): Finder {
  return spelled(['identifier', 'type_identifier'], ...words);
}

/** Calls of functions or methods with these names. */
export function calling(...names: string[]): Finder {
  return (root) =>
    root
      .descendantsOfType(['call', 'call_expression', 'method_invocation'])
      .filter((call) => names.includes(calleeName(call)));
}
