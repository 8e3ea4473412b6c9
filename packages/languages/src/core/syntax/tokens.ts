import type { Node } from 'web-tree-sitter';
import { nodeSpan } from './edits.ts';
import { isComment, isName, lineRange, walk } from './nodes.ts';
import { withSyntax } from './queries.ts';
import type { LanguageSyntax, Span } from './syntax.ts';

export interface Token extends Span {
  /** `syntax` is a keyword, an operator or punctuation. */
  kind: 'name' | 'literal' | 'comment' | 'syntax';
  text: string;
  line: number;
}

export interface OutlinedFunction extends Span {
  name: string;
  /** With the classes and functions around it, such as `Stack.push`. */
  qualifiedName: string;
  line: number;
  endLine: number;
  bodyStart: number;
  isSpecial: boolean;
}

/** A source file as plain data. */
export interface Outline {
  tokens: Token[];
  functions: OutlinedFunction[];
  /** What the file names itself: its types, functions, parameters and variables. */
  ownNames: string[];
  /** What runs only when the file is started as a program, or shows its functions off at its end. */
  mains: Span[];
}

export function readOutline(path: string, text: string): Promise<Outline | undefined> {
  return withSyntax(path, text, (language, root) => ({
    tokens: findLeaves(language, root).map((node) => ({
      kind: tokenKind(language, node),
      text: node.text,
      line: node.startPosition.row + 1,
      ...nodeSpan(node),
    })),
    functions: language.functions(root).map((definition) => ({
      name: definition.name,
      qualifiedName: [...definition.scope, definition.name].join('.'),
      ...lineRange(definition.node),
      ...nodeSpan(definition.node),
      // Python's grammar leaves a first comment out of the body.
      bodyStart: (beforeComments(definition.body) ?? definition.node).endIndex,
      isSpecial: language.isSpecial(definition),
    })),
    ownNames: [...new Set(language.names.bindings(root).map((name) => name.text))],
    mains: [...walk(root, (node) => !language.isMain(node))]
      .filter(language.isMain)
      .concat(closingDemo(language, root))
      .map(nodeSpan),
  }));
}

/** The statements after the last definition, if they print. */
function closingDemo({ functions }: LanguageSyntax, root: Node): Node[] {
  const last = functions(root).reduce((end, { node }) => Math.max(end, node.endIndex), 0);
  const after = last > 0 ? root.namedChildren.filter(({ startIndex }) => startIndex >= last) : [];
  const prints = after.some((node) =>
    walk(node).some((name) => isName(name) && ['print', 'console'].includes(name.text)),
  );
  return prints ? after : [];
}

/** A literal is one leaf, unless it has code in it. */
function findLeaves(language: LanguageSyntax, root: Node): Node[] {
  const isLeaf = (node: Node): boolean =>
    node.childCount === 0 ||
    tokenKind(language, node) === 'comment' ||
    (language.tokens.literals.includes(node.type) && !walk(node).some(isName));
  return [...walk(root, (node) => !isLeaf(node))].filter((node) => isLeaf(node) && node.text.trim() !== '');
}

function tokenKind({ tokens }: LanguageSyntax, node: Node): Token['kind'] {
  if (isComment(node) || tokens.isDocumentation?.(node)) return 'comment';
  if (isName(node)) return 'name';
  return node.isNamed && tokens.literals.includes(node.type) ? 'literal' : 'syntax';
}

function beforeComments(node: Node): Node | null {
  let before = node.previousSibling;
  while (before && isComment(before)) before = before.previousSibling;
  return before;
}
