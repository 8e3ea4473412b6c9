import type { Node } from 'web-tree-sitter';
import type { Assertion } from './assertions.ts';
import type { ConstructSyntax } from './construct-finders.ts';
import type { Conventions, Declaration, NameUse } from './declarations.ts';
import type { Edit, FunctionDefinition } from './nodes.ts';

/** How to read a language with tree-sitter. */
export interface LanguageSyntax {
  /** For each file extension, the module path of its grammar. */
  grammars: Record<string, string>;
  functions(root: Node): FunctionDefinition[];
  /** The language calls for it, as for `toString` or a constructor, so it is no task of its own. */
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
  constructs: ConstructSyntax;
  declarations: DeclarationSyntax;
  statements: StatementSyntax;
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
  expectedToFail?: boolean;
}

export interface TokenSyntax {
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
  /** No fair test would notice a change to it: imports, types, logging, the wording of an error. */
  isExempt(node: Node): boolean;
  /** Beside the operators that all languages share. */
  swaps?: Record<string, string>;
  /** Where the grammar does not put a condition in the field of that name. */
  condition?(node: Node): Node | undefined;
  /** The operator that negates, if not `!`. */
  not?: string;
  /** Another value for a literal other than `true` and `false`. */
  otherConstant(node: Node): string | undefined;
  /** What can stand in place of a statement, if it can be left out. */
  removal(statement: Node): string | undefined;
  /** A call without its effect, or with the opposite one. */
  otherCall(node: Node): string | undefined;
  otherResult(value: Node): string | undefined;
  guts(definition: FunctionDefinition): Edit[];
}

export interface DeclarationSyntax extends Conventions {
  declared(root: Node): Declaration[];
  used(root: Node): NameUse[];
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
  /** It names a field, a method or an argument, and no variable. */
  isMember(identifier: Node): boolean;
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
