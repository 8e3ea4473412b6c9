import type { Visibility } from '@exgen/languages';
import { type Claim, STATEMENT } from '../claim.ts';
import { isPlainType, isType } from '../types.ts';
import { readSignature, type Signature } from './signature.ts';

const NOUN = '(function|method|class|interface|attribute|field|property)';
const ADJECTIVE =
  '(?:public|private|static|final|abstract|async|generic|recursive|new|single|python|java|javascript|typescript|c)';
const ORDER = new RegExp(
  `\\b(implement|complete|finish|write|define|create|declare|add|export|provide)(?: (?:a|an|the|one|called|named|${NOUN}|\\(?${ADJECTIVE}\\)?)){0,6}:? $`,
  'i',
);
const NOUN_BEFORE = new RegExp(`\\b${NOUN}(?:(?: (?:should|must) be)? (?:called|named))? $`, 'i');
const NOUN_AFTER = new RegExp(`^ ${NOUN}\\b`, 'i');
const ACTS = /^,?(?: \w+)?(?: that| which)? (?:returns|takes|(should|must) return)\b/;
const RETURNS = /^,?( \w+)?( that| which)?( should| must)? returns?( an?)? $/;
const ENDS_TYPE = /^([.;:)]|$| (of|that|which|with|containing|representing|indicating|value|in|as)\b)/;
const ACCESS_BEFORE = new RegExp(
  `\\b(public|protected|private)(?: (?:static|final|abstract|helper|called|named|${NOUN})){1,4} $`,
);
const ACCESS_AFTER = /^(?: method| attribute| field)? (?:as|is|(?:must|should) be) (public|protected|private)\b/;
/** What may stand before the name that an item or a heading is about: nothing, or "Step 2:". */
const LABEL = /^(\w+ \d+)?\P{L}*$/u;
/** What follows such a word is no demand. */
const HEDGE =
  /\b(may|might|can|could|hint|tip|for example|for instance|such as|like|e\.g|not|never|don't|without|avoid|instead)\b/i;
const OPTIONAL = /\b(optional(ly)?(?! (param|arg))|bonus|if you (like|want|wish))\b/i;

export interface Span {
  text: string;
  line: number;
}

/** `gaps` holds the words before, between and after the `spans` of code. */
export function readSentence(gaps: string[], spans: Span[], isFirst: boolean): Claim[] {
  const hedge = gaps.some((gap) => OPTIONAL.test(gap)) ? 0 : gaps.findIndex((gap) => HEDGE.test(gap));
  return spans.flatMap(({ text, line }, index): Claim | [] => {
    const signature = isPlainType(text) && !text.includes(' ') ? undefined : readSignature(text);
    if (!signature) return [];
    const claim: Claim = { ...signature, side: 'statement', force: 'mentioned', file: STATEMENT, line, endLine: line };
    if (hedge >= 0 && hedge <= index) return claim;
    const [before, after] = [(gaps[index] ?? '').slice(-120), (gaps[index + 1] ?? '').slice(0, 120)];
    const noun = (NOUN_BEFORE.exec(before) ?? NOUN_AFTER.exec(after))?.[1]?.toLowerCase();
    const [verb, acts] = [ORDER.exec(before)?.[1]?.toLowerCase(), ACTS.exec(after)];
    const kind = signature.kind ?? kindOf(signature.name, noun, verb, !!acts);
    // "Implement `Quicksort`" may name a technique.
    const isDemanded = kind && ((verb && (noun || signature.kind)) || acts?.[1]);
    const isDescribed = noun || acts || (kind && verb) || (isFirst && index === 0 && LABEL.test(before));
    return {
      ...claim,
      kind,
      force: isDemanded ? 'demanded' : isDescribed ? 'described' : 'mentioned',
      type: signature.type ?? typeIn([spans[index - 1]?.text, before, after, spans[index + 1]?.text, gaps[index + 2]]),
      visibility:
        signature.visibility ??
        ((ACCESS_BEFORE.exec(before) ?? ACCESS_AFTER.exec(after))?.[1] as Visibility | undefined),
    };
  });
}

/** An attribute stays a bare name, since prose also calls the keys of data so. */
function kindOf(name: string, noun: string | undefined, verb = '', acts = false): Signature['kind'] {
  const isCapital = /^[A-Z]/.test(name);
  if (noun === 'class' || noun === 'interface') return isCapital ? 'type' : undefined;
  if (noun) return noun === 'function' || noun === 'method' ? 'function' : undefined;
  if (['implement', 'complete', 'finish'].includes(verb)) return isCapital ? 'type' : 'function';
  return acts && !isCapital ? 'function' : undefined;
}

/** As in "`f` returns an `int`", "`items` of type `list`" and "a `List` attribute called `items`". */
function typeIn([previous = '', before = '', after = '', next = '', last = '']: (string | undefined)[]):
  | string
  | undefined {
  if (/^ (attribute|field|property)( called| named)? $/.test(before) && isType(previous)) return previous;
  // "`None` if there is none" is one case among several, and "`String` entries" are many.
  const isOnly = !/^(None|undefined|void)$/.test(next) && ENDS_TYPE.test(last);
  return isOnly && isPlainType(next) && (RETURNS.test(after) || /^( \w+)? of type $/.test(after)) ? next : undefined;
}
