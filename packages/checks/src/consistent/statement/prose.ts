import type { Nodes } from 'mdast';
import { lineOf } from '../../markdown.ts';
import type { Claim } from '../claim.ts';
import { readSentence, type Span } from './sentence.ts';

/** Stands for a piece of code in the text of a sentence. */
const SLOT = '\uE000';
/** A call that is not marked as code, with a name that is no plain word. */
const BARE_CALL = /(\b[a-z][a-z\d]{0,40}(?:_[a-z]|[A-Z])\w{0,60}\([^()\n]{0,200}\))/;
const SENTENCE_END = /(?<=[.!?])(?<!e\.g\.|i\.e\.|^\d+\.)\s/;

/** The names that a paragraph, heading or cell speaks of, with what its words say about them; and all its code. */
export function readProse(block: Nodes): { claims: Claim[]; spans: Span[] } {
  const spans: Span[] = [];
  let next = 0;
  const claims = flatten(block, spans)
    .split(SENTENCE_END)
    .flatMap((sentence, index) => {
      const gaps = sentence.replace(/\s+/g, ' ').split(SLOT);
      return readSentence(gaps, spans.slice(next, (next += gaps.length - 1)), index === 0);
    });
  return { claims, spans };
}

function flatten(node: Nodes, spans: Span[]): string {
  if ('children' in node) return node.children.map((child) => flatten(child, spans)).join('');
  if (node.type !== 'text' && node.type !== 'inlineCode') return ' ';
  let line = lineOf(node);
  const pieces = node.type === 'text' ? node.value.replaceAll(SLOT, '').split(BARE_CALL) : ['', node.value];
  return pieces
    .map((text, index) => {
      if (index % 2 === 1) spans.push({ text, line });
      line += text.split('\n').length - 1;
      return index % 2 === 1 ? SLOT : text;
    })
    .join('');
}
