import type { Node } from 'web-tree-sitter';
import type { Conventions, Declaration, NameUse } from './declarations.ts';

/** How to read a language with tree-sitter. */
export interface LanguageSyntax {
  /** For each file extension, the module path of its grammar. */
  grammars: Record<string, string>;
  /** Where a later language has files with the same extension: whether this file is in this one. */
  owns?(path: string, text: string): boolean;
  functions(root: Node): FunctionDefinition[];
  /** The language calls for it, as for `toString` or a constructor, so it is not a task of its own. */
  isSpecial(definition: FunctionDefinition): boolean;
  /** It runs only when the file is started as a program. */
  isMain(node: Node): boolean;
  /** Where a program can start in this file: the name of its class, or of its function or module. */
  entryPoint?(root: Node): string | undefined;
  tests(root: Node): DeclaredTest[];
  /** The names by which a test starts a program as a whole, rather than calling into it. */
  launchers?: readonly string[];
  /** The modules whose `main()` runs tests, and not the program. */
  testRunners?: readonly string[];
  tokens: TokenSyntax;
  names: NameSyntax;
  mutation: MutationSyntax;
  alternatives?: AlternativeSyntax;
  constructs: ConstructSyntax;
  declarations: DeclarationSyntax;
  /** For the probe's calls. */
  statements?: StatementSyntax;
}

/** A function, method or constructor that has a name and a body. */
export interface FunctionDefinition {
  name: string;
  /** The classes and functions around it, outermost first. */
  scope: string[];
  node: Node;
  body: Node;
}

/** A stretch of a file's text. */
export interface Span {
  start: number;
  end: number;
}

export interface Edit extends Span {
  text: string;
}

/** A test as its source file declares it. */
export interface DeclaredTest {
  name: string;
  /** The classes around it, outermost first. */
  scope: string[];
  line: number;
  endLine: number;
  /** Nothing in the source decides whether it exists, so a runner that does not report it has lost it. */
  unconditional: boolean;
  /** A later definition of the same name replaces it. */
  replaced?: boolean;
  /** Only where the framework's report does not say so. */
  expectedToFail?: boolean;
  /** A runner may call it passed, although none of its code ran. */
  body?: 'none' | 'generator';
}

interface TokenSyntax {
  /** What starts a comment that runs to the end of its line. */
  commentMark: string;
  /** The types of strings, characters and numbers. */
  literals: readonly string[];
  /** Text for readers that the grammar does not call a comment. */
  isDocumentation?(node: Node): boolean;
}

export interface NameSyntax {
  /** Every name at the place where it is declared. */
  bindings(root: Node): Node[];
  /** Those of them that are variables of a function, and not its parameters. */
  locals(root: Node): Node[];
  /** What is meant for this file alone, each with all the places that name it. */
  privates(root: Node): Node[][];
  /** It names a part of something else, as after a dot, and not a variable. */
  isMember(name: Node): boolean;
  /** The code looks names up while it runs, so that renaming may change what it does. */
  reflects(root: Node): boolean;
  /** Where putting the new name in place of the old one is not enough. */
  respell?(name: Node, to: string): string | undefined;
}

export interface MutationSyntax {
  /** Where nothing is compiled: matches the message for source that cannot be parsed. */
  syntaxError?: RegExp;
  /** No fair test would notice a change to it: types, logging, the wording of an error. */
  isExempt(node: Node): boolean;
  /** Beside the operators that all languages share. */
  swaps?: Record<string, string>;
  /** Where the grammar does not put a condition in the field of that name. */
  condition?(node: Node): Node | undefined;
  /** The operator that negates, if not `!`. */
  not?: string;
  /** Another value for a literal, where those are not written as in the languages with braces. */
  otherConstant?(node: Node): string | undefined;
  /** What stands in place of a statement that is left out, if not `;`. */
  emptyStatement?: string;
  /** Leaving this simple statement out would break the program outright, or change nothing. */
  isNeeded(statement: Node): boolean;
  /** A call without its effect, or with the opposite one. */
  otherCall(call: Node): string | undefined;
  otherResult(value: Node): string | undefined;
  guts(definition: FunctionDefinition): Edit[];
  slips: SlipSyntax;
  combining?: CombiningSyntax;
}

/** How to put many mutants into one program, where compiling each would take too long. */
export interface CombiningSyntax {
  /** Copies of its body, as branches of one function, do what each would do alone. */
  canCopy(definition: FunctionDefinition): boolean;
  /** Defines `name`, which gives the number in the variable EXGEN_MUTANT, or 0. */
  chooser(root: Node, name: string): Edit[];
  /** A body that runs the copy with that number, or else the original. Each starts on a line of its own. */
  select(name: string, original: string, copies: readonly [number: number, body: string][]): string;
}

/** How to write what a statement may leave to the student in another way. */
export interface AlternativeSyntax {
  /** The error that a student would raise who was told of no other. */
  plainError: string;
  /** This value with its items in the opposite order if it is a list. Otherwise it stays as it is, or does not compile. */
  reversed(code: string): string;
}

export const CONSTRUCTS = [
  ...(['loops', 'for', 'while', 'do-while', 'nested-loops', 'recursion', 'conditionals', 'switch'] as const),
  ...(['functions', 'classes', 'inheritance', 'interfaces', 'abstract-classes', 'generics', 'enums'] as const),
  ...(['records', 'structs', 'pointers', 'exceptions', 'streams', 'lambdas', 'comprehensions'] as const),
  ...(['generators', 'async', 'regex', 'lists', 'maps', 'sets', 'sorting'] as const),
];
export type Construct = (typeof CONSTRUCTS)[number];

export type Finder = (root: Node) => Node[];
export type Finders = Partial<Record<Construct, Finder>>;

export interface ConstructSyntax {
  /** A construct that the language lacks has no entry. Most control flow, functions and recursion need none. */
  sure: Finders;
  /** What some would count as the construct, and others not. */
  doubtful: Finders;
  /** The names by which the code around a call reaches its own object or class, such as `this`. */
  ownReceivers?(call: Node): string[];
  /** It has no receiver, and so cannot mean the method of that name around it. */
  passesMethod?(call: Node): boolean;
  /** Where several functions can have one name: whether this one takes the call's arguments. */
  accepts?(definition: Node, call: Node): boolean;
}

export interface DeclarationSyntax extends Conventions {
  /** Without these two, the parts of an exercise are not compared. */
  declared?(root: Node): Declaration[];
  used?(root: Node): NameUse[];
}

/** A function, method or constructor of a program. */
export interface Callable {
  name: string;
  /** Its class. A constructor is named after it. */
  owner?: string;
  /** It is a method that takes an object, and that object has state or not. */
  receiver?: 'stateful' | 'stateless';
  parameters: { name: string; type?: string; isOptional?: boolean }[];
  givesValue: boolean;
  isPrivate: boolean;
}

/** What other code can use of a source file. */
export interface Api {
  callables: Callable[];
  /** Of its functions, classes and constants. */
  names: string[];
  /** It uses chance or the clock. */
  varies: boolean;
}

export interface StatementShape<Part = Node> {
  kind: 'expression' | 'declaration' | 'assignment' | 'import' | 'definition' | 'other';
  declares?: string[];
  /** What a single variable is given. */
  value?: Part;
  /** The inside of a `main` or of a test, which only wraps the code that matters. */
  body?: Part;
  /** The same statement, in a form that can run apart from the others. */
  standalone?: string;
}

export interface StatementSyntax {
  /** What ends a statement, and is often left out of a snippet. */
  terminator: string;
  readShape(statement: Node): StatementShape;
  /** For assertions that are not a plain call. */
  readAssertion?(statement: Node): Assertion | undefined;
  api(root: Node): Omit<Api, 'varies'>;
  /** The names by which a program reaches chance or the clock. */
  varying: readonly string[];
}

/** One statement of a snippet of code. */
export interface CodeStatement extends StatementShape<{ text: string; row: number }> {
  code: string;
  declares: string[];
  /** All names in it, and those of them that are no members. */
  names: string[];
  variables: string[];
  /** What it calls last, without the object. */
  callee?: string;
  assertion?: Assertion;
  /** The sides of `a == b`. */
  comparison?: [string, string];
}

/** Two things that are equal, in either order, or code that throws. `error` is empty when any will do. */
export type Assertion = { sides: [string, string]; tolerance?: string } | { code: string; error: string };

export type SlipKind =
  | 'variable'
  | 'arguments'
  | 'off-by-one'
  | 'skipped-item'
  | 'early-exit'
  | 'initial-value'
  | 'dropped-case'
  | 'dropped-term'
  | 'comparison'
  | 'division'
  | 'library-call'
  | 'unreached';

export type Slip = [kind: SlipKind, edit: Edit];

/** What differs by language in the slips. */
export interface SlipSyntax {
  /** Conditions that are always false and always true, and that still compile. */
  never: string;
  always: string;
  /** A statement that ends the program, and after which code is not called unreachable. */
  trap: string;
  /** Where blocks have no braces: puts a statement at the start or the end of one. */
  insert?(block: Node, statement: string, place: 'start' | 'end'): Edit | undefined;
  /** A function with nothing but a `return` of this code. */
  returning(definition: FunctionDefinition, code: string): Edit;
  /** A collection without its first item, and without its last. */
  withoutEnds?(collection: Node): string[];
  /** Slips in its own library and operators. */
  others(node: Node): Slip[];
}
