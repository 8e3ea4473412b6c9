import { type Block, type CodeSpan, sentencesIn, spansIn } from '../../statement/blocks.ts';
import { type Claim, inStatement } from '../claim.ts';
import { isPlainType } from '../types.ts';
import { readSignature } from './signature.ts';

/** What opens a sentence that asks for a name: "Write a function `f`". */
const INSTRUCTION =
  /^(?:write|implement|complete|define|create|add)\b(?: (?:an?|the))?(?:(?: \w+)? (function|method|class))?(?: called| named)? $/i;
/** What may stand before the name that a heading, item or cell is about: nothing, or "Step 2:". */
const LABEL = /^(?:\w+ \d+)?\P{L}*$/u;
/** "`f` returns an `int`." */
const RETURNS = /^ returns (?:an? )?`(?!None`|undefined`|void`)([^`]+)`(?:[.;:]|$| (?:of|that|with)\b)/;

/** The names and signatures in the code spans of a heading, paragraph or cell. */
export function readProse(block: Pick<Block, 'text' | 'line'>): Claim[] {
  return sentencesIn(block).flatMap((sentence, index) =>
    spansIn(sentence).flatMap((span) => readSpan(span, index === 0) ?? []),
  );
}

function readSpan({ code, line, before, after }: CodeSpan, isFirstSentence: boolean): Claim | undefined {
  const signature = isPlainType(code) && !code.includes(' ') ? undefined : readSignature(code);
  if (!signature) return undefined;
  const [instruction, noun] = INSTRUCTION.exec(before.replace(/^[\d. ]+/, '')) ?? [];
  const [, returned = ''] = RETURNS.exec(after) ?? [];
  const type = isPlainType(returned) ? returned : undefined;
  const kind = noun === 'class' ? 'type' : noun || type ? 'function' : undefined;
  return {
    ...signature,
    ...inStatement(instruction || (isFirstSentence && LABEL.test(before)) ? 'stated' : 'mentioned', line),
    kind: signature.kind ?? kind,
    type: signature.type ?? type,
  };
}
