import { onFirstUse } from '@exgen/files';
import type { Nodes, Root } from 'mdast';

const remarkGfm = onFirstUse<typeof import('remark-gfm')>('remark-gfm');
const remarkParse = onFirstUse<typeof import('remark-parse')>('remark-parse');
const unified = onFirstUse<typeof import('unified')>('unified');

const LONGEST_TEXT = 200_000;
/** Quotes and lists in each other, more deeply than anyone writes them. */
const TOO_DEEP = /^(?:[ \t]{0,8}(?:>|[-*+] |\d{1,9}[.)] )){40,}/gm;

/** Of a text that would exhaust the parser, as much as is sane. Every line keeps its number and its offset. */
export function parseMarkdown(text: string): Root {
  const sane = text.slice(0, LONGEST_TEXT).replace(TOO_DEEP, (marks) => '.'.repeat(marks.length));
  return unified().unified().use(remarkParse().default).use(remarkGfm().default).parse(sane);
}

/** Every node of one type, in the order of the text. */
export function nodesOf<T extends Nodes['type']>(node: Nodes, type: T): Extract<Nodes, { type: T }>[] {
  const inner = 'children' in node ? node.children.flatMap((child) => nodesOf(child, type)) : [];
  return node.type === type ? [node as Extract<Nodes, { type: T }>, ...inner] : inner;
}

export function lineOf(node: Nodes): number {
  return node.position?.start.line ?? 1;
}
