import type { Visibility } from '@exgen/syntax';
import type { Nodes } from 'mdast';
import { lineOf } from '../../markdown.ts';
import { type Claim, STATEMENT } from '../claim.ts';
import { isPlainType, isType } from '../types.ts';
import { readSignature, type Signature } from './signature.ts';

/** Stands for a piece of code in the text of a sentence. */
const SLOT = '\uE000';
/** A call that is not marked as code, with a name that is no plain word. */
const BARE_CALL = /(\b[a-z][a-z\d]{0,40}(?:_[a-z]|[A-Z])\w{0,60}\([^()\n]{0,200}\))/;
const NOUN = '(function|method|class|interface|attribute|field|property)';
const FILLER = `(?:a|an|the|one|new|public|private|static|abstract|single|recursive|python|java|javascript|typescript|c|called|named|${NOUN})`;
const ORDERS = new RegExp(
  `\\b(?:implement|write|define|create|complete|declare|finish|add|export|provide)(?: ${FILLER}){0,6}:? $`,
  'i',
);
const NOUN_BEFORE = new RegExp(`\\b${NOUN}(?: called| named)? $`, 'i');
const NOUN_AFTER = new RegExp(`^ ${NOUN}\\b`, 'i');
const HEDGE =
  /\b(may|might|could|optional(ly)?|bonus|hint|tip|for example|for instance|such as|e\.g|not|never|don't|without|avoid|instead)\b/i;
const KINDS: Record<string, Claim['kind']> = {
  function: 'function',
  method: 'function',
  class: 'type',
  interface: 'type',
};

export interface Span {
  text: string;
  line: number;
}

/** The names that a paragraph, heading or cell speaks of, with what its words say about them; and all its code. */
export function readProse(block: Nodes, leads: boolean): { claims: Claim[]; spans: Span[] } {
  const spans: Span[] = [];
  const sentences = flatten(block, spans).split(/(?<=[.!?])(?<!e\.g\.|i\.e\.)\s/);
  let next = 0;
  const claims = sentences.flatMap((sentence, index) => {
    const gaps = sentence.replace(/\s+/g, ' ').split(SLOT);
    const own = spans.slice(next, (next += gaps.length - 1));
    return readSentence(gaps, own, leads && index === 0, HEDGE.test(sentence));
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

function readSentence(gaps: string[], spans: Span[], leads: boolean, isHedged: boolean): Claim[] {
  return spans.flatMap(({ text, line }, index) => {
    const signature = isPlainType(text) && !text.includes(' ') ? undefined : readSignature(text);
    if (!signature) return [];
    const [before, after] = [(gaps[index] ?? '').slice(-120), (gaps[index + 1] ?? '').slice(0, 120)];
    const noun = (NOUN_BEFORE.exec(before) ?? NOUN_AFTER.exec(after))?.[1]?.toLowerCase();
    const kind = signature.kind ?? KINDS[noun ?? ''];
    const isOrdered = ORDERS.test(before) || (kind === 'function' && /^( \w+)? (should|must) return\b/.test(after));
    const isDescribed =
      noun || (leads && index === 0 && !/\p{L}/u.test(before)) || /^ (returns|takes|should|must)\b/.test(after);
    const force = isOrdered && kind && !isHedged ? 'demanded' : isDescribed && !isHedged ? 'described' : 'mentioned';
    const claim: Claim = { ...signature, kind, side: 'statement', force, file: STATEMENT, line, endLine: line };
    const said = isHedged
      ? {}
      : saidOf(before, after, spans[index - 1]?.text, spans[index + 1]?.text, gaps[index + 2] ?? '');
    const inferred = {
      ...claim,
      force: 'mentioned' as const,
      parameters: undefined,
      isStatic: undefined,
      isInferred: true,
    };
    return said.type || said.visibility ? [claim, { ...inferred, ...said }] : [claim];
  });
}

/** As in "the private method `f`", "`f` returns an `int`" and "a `List` attribute called `items`". */
function saidOf(
  before: string,
  after: string,
  previous = '',
  next = '',
  afterNext: string,
): Pick<Signature, 'type' | 'visibility'> {
  const visibility = (/\b(public|protected|private)(?: \w+){0,2} $/.exec(before) ??
    /^(?: \w+)? (?:as|is|(?:must|should) be) (public|protected|private)\b/.exec(after))?.[1];
  const precedes = /^ (attribute|field|property)( called| named)? $/.test(before) && isType(previous);
  const follows =
    /^,?(?: \w+)?(?: that| which| should| must)? (returns?( an?)?|of type) $/.test(after) &&
    !/^ ?(or|if|when|for|otherwise)\b/.test(afterNext);
  return {
    visibility: visibility as Visibility | undefined,
    type: precedes ? previous : follows && isPlainType(next) && !/^(None|undefined)$/.test(next) ? next : undefined,
  };
}
