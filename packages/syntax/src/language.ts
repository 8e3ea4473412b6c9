import type { Node } from 'web-tree-sitter';
import type { DeclarationSyntax } from './declarations.ts';
import type { ExampleSyntax } from './examples.ts';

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
  replaced: boolean;
  expectedToFail: boolean;
}

/** A function, method or constructor that has a name and a body. */
export interface FunctionDefinition {
  name: string;
  /** The classes and functions around it, outermost first. */
  scope: string[];
  node: Node;
  body: Node;
}

export interface Edit {
  start: number;
  end: number;
  text: string;
}

/** All that differs by language. */
export interface LanguageSyntax {
  /** For each file extension, the module path of its grammar. */
  grammars: Record<string, string>;
  functions(root: Node): FunctionDefinition[];
  declarations: DeclarationSyntax;
  examples: ExampleSyntax;
  tests(root: Node): DeclaredTest[];
  /** Where a program can start in this file: the name of its class, or of its function or module. */
  entryPoint?(root: Node): string | undefined;
  /** Removes the marks that would run some tests in place of all. */
  unfocus?(root: Node): Edit[];
}

export function linesOf(node: Node): { line: number; endLine: number } {
  return { line: node.startPosition.row + 1, endLine: node.endPosition.row + 1 };
}

export function ancestorsOf(node: Node): Node[] {
  return node.parent ? [node.parent, ...ancestorsOf(node.parent)] : [];
}

export function nameOf(definition: Node): string {
  return definition.childForFieldName('name')?.text ?? '';
}

export function field(node: Node | null | undefined, name: string): Node | undefined {
  return node?.childForFieldName(name) ?? undefined;
}

/** The names of those ancestors that have one of these types, outermost first. */
export function scopeOf(node: Node, types: readonly string[]): string[] {
  return ancestorsOf(node)
    .filter(({ type }) => types.includes(type))
    .map(nameOf)
    .reverse();
}
