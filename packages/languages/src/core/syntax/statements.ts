import type { Node } from 'web-tree-sitter';
import { type Assertion, assertionOf, calleeOf, comparisonOf } from './assertions.ts';
import { field } from './nodes.ts';
import { withSyntax } from './parse.ts';

/** Something of a program that an example can call. */
export interface Callable {
  name: string;
  /** Its class. A constructor is named after it. */
  owner?: string;
  /** It is a method that takes an object, and that object holds state or not. */
  receiver?: 'stateful' | 'stateless';
  parameters: { name: string; type?: string; isOptional?: boolean }[];
  givesValue: boolean;
  isPrivate: boolean;
}

/** What a source file offers to examples. */
export interface Offer {
  callables: Callable[];
  /** Of its functions, classes and constants. */
  names: string[];
  /** It uses chance or the clock. */
  varies: boolean;
}

interface Shape<Part> {
  kind: 'expression' | 'declaration' | 'assignment' | 'import' | 'definition' | 'other';
  declares?: string[];
  /** What a single variable is given. */
  value?: Part;
  /** The inside of a `main` or of a test, which only wraps the example. */
  body?: Part;
  /** The same statement, in a form that can run apart from the others. */
  standalone?: string;
}

/** One statement of an example. */
export interface CodeStatement extends Shape<{ text: string; row: number }> {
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

export interface ExampleSyntax {
  /** What ends a statement, and is often left out of an example. */
  terminator: string;
  shapeOf(statement: Node): Shape<Node>;
  /** For assertions that are not a plain call. */
  assertionOf?(statement: Node): Assertion | undefined;
  /** It names a field, a method or an argument, and no variable. */
  isMember(identifier: Node): boolean;
  offer(root: Node): Omit<Offer, 'varies'>;
  /** The names by which a program reaches chance or the clock. */
  varying: readonly string[];
}

/** The statements of a piece of code; undefined when it is not in the language of files with this extension. */
export async function parseStatements(extension: string, code: string): Promise<CodeStatement[] | undefined> {
  const terminator = await withSyntax(`example${extension}`, '', ({ examples }) => examples.terminator);
  return withSyntax(`example${extension}`, `${code}${terminator}\n`, ({ examples }, root) =>
    // Python takes `f(...)` for code.
    root.hasError || root.descendantsOfType('ellipsis').some(({ parent }) => parent?.parent?.type !== 'block')
      ? undefined
      : root.namedChildren
          .filter(({ type, text }) => !type.endsWith('comment') && text !== ';')
          .map((node) => describe(node, examples)),
  );
}

export function readApi(path: string, text: string): Promise<Offer | undefined> {
  return withSyntax(path, text, ({ examples }, root) => ({
    ...examples.offer(root),
    varies: [...identifiersOf(root), ...root.descendantsOfType('new_expression')].some(({ text }) =>
      examples.varying.includes(text),
    ),
  }));
}

function describe(node: Node, syntax: ExampleSyntax): CodeStatement {
  const { value, body, declares = [], ...shape } = syntax.shapeOf(node);
  const expression = shape.kind === 'expression' ? (node.firstNamedChild ?? undefined) : undefined;
  const identifiers = identifiersOf(node);
  const part = (inner: Node | undefined): CodeStatement['value'] =>
    inner && { text: inner.text, row: inner.startPosition.row };
  return {
    ...shape,
    code: expression && node.namedChildCount === 1 ? expression.text : node.text,
    declares,
    value: part(value),
    body: body && { text: insideOf(body), row: body.startPosition.row },
    names: identifiers.map(({ text }) => text),
    variables: identifiers.filter((each) => !syntax.isMember(each)).map(({ text }) => text),
    callee: calleeOf(expression ?? value),
    assertion: syntax.assertionOf?.(node) ?? assertionOf(node),
    comparison: comparisonOf(expression),
  };
}

function insideOf(block: Node): string {
  return block.firstChild?.type === '{' ? block.text.slice(1, -1) : ' '.repeat(block.startPosition.column) + block.text;
}

function identifiersOf(node: Node): Node[] {
  const kinds = ['', 'type_', 'field_', 'property_', 'shorthand_property_'];
  return node.descendantsOfType(kinds.map((kind) => `${kind}identifier`));
}

/** Of a statement that declares nothing, in the grammars of C and Java. */
export function plainShapeOf(node: Node): ReturnType<ExampleSyntax['shapeOf']> {
  const inner = node.firstNamedChild;
  if (node.type !== 'expression_statement') return { kind: 'other' };
  if (inner?.type !== 'assignment_expression') return { kind: 'expression' };
  const left = field(inner, 'left');
  return left?.type === 'identifier' && field(inner, 'operator')?.type === '='
    ? { kind: 'assignment', declares: [left.text], value: field(inner, 'right') }
    : { kind: 'other' };
}
