import { onFirstUse } from '@exgen/files';
import type { Nodes, Root } from 'mdast';

const remarkGfm = onFirstUse<typeof import('remark-gfm')>('remark-gfm');
const remarkParse = onFirstUse<typeof import('remark-parse')>('remark-parse');
const unified = onFirstUse<typeof import('unified')>('unified');

const LONGEST_TEXT = 200_000;
/** Quotes and lists in each other, more deeply than anyone writes them. */
const TOO_DEEP = /^(?:[ \t]{0,8}(?:>|[-*+] |\d{1,9}[.)] )){40,}/gm;
/** The most in one paragraph. The parser pairs these marks in quadratic time, or worse. */
const CROWDS: [marks: RegExp, most: number][] = [
  [/[*_~]/g, 10_000],
  [/!(?=\[)/g, 200],
];

const MOST_KEPT = 16;
/** Several checks read each statement. None of them changes its tree. */
const parsed = new Map<string, Root>();

/** Of a text that would exhaust the parser, as much as is sane. Every line keeps its number and its offset. */
export function parseMarkdown(text: string): Root {
  if (parsed.size > MOST_KEPT) parsed.clear();
  const sane = text
    .slice(0, LONGEST_TEXT)
    .replace(TOO_DEEP, (marks) => '.'.repeat(marks.length))
    .split('\n\n')
    .map(withoutCrowds)
    .join('\n\n');
  return parsed.getOrInsertComputed(sane, () =>
    unified().unified().use(remarkParse().default).use(remarkGfm().default).parse(sane),
  );
}

function withoutCrowds(paragraph: string): string {
  return CROWDS.reduce(
    (text, [marks, most]) => ((text.match(marks)?.length ?? 0) > most ? text.replace(marks, '.') : text),
    paragraph,
  );
}

/** Every node of one type, in the order of the text. */
export function nodesOf<T extends Nodes['type']>(node: Nodes, type: T): Extract<Nodes, { type: T }>[] {
  const inner = 'children' in node ? node.children.flatMap((child) => nodesOf(child, type)) : [];
  return node.type === type ? [node as Extract<Nodes, { type: T }>, ...inner] : inner;
}

export function lineOf(node: Nodes): number {
  return node.position?.start.line ?? 1;
}
