import { dedent, withoutStrings } from '../notation.ts';
import type { Piece } from './pieces.ts';

export interface Part {
  role: 'input' | 'output' | 'other';
  text: string;
  line: number;
  /** It is from a code block, so its white space is meant. */
  isBlock: boolean;
  label: string;
  piece: Piece;
}

export interface Pair {
  input: Part;
  output: Part;
}

const INPUT =
  'inputs?|stdin|standard input|in|(?:function |method )?call|arguments?|args|parameters|code|usage|given|eingabe';
const OUTPUT =
  'outputs?|stdout|standard output|out|returns?(?: value)?|results?|expected|answer|prints|raises|throws|ausgabe';
const NUMBERED = '(?: ?#?\\d+)?(?: \\([^()]*\\))?';
const LABEL = new RegExp(
  `^\\s*(?:[-*#]+ |\\/\\/ )?(?:(?:example|sample|test|test case|case)${NUMBERED}[:.\\s–—-]+)?(?:(?:the|expected|program|console|your) ){0,2}(?:(${INPUT})|(${OUTPUT})|explanation|note|why|reason|example|sample|constraints)${NUMBERED}[ \\t]*(?::|$)`,
  'i',
);
const SECOND_LABEL =
  /(?:[\s,;|/]|->|=>|[→⇒–—]){1,8}(?=(?:expected )?(?:output|returns|result|expected|explanation):)/gi;

/** Inputs and the outputs that follow them, by their labels or by the sentences that introduce their blocks. */
export function labelledPairs(pieces: readonly Piece[]): Pair[] {
  const parts: Part[] = [];
  let waiting: Part | undefined;
  for (const piece of pieces) {
    const own = partsIn(piece);
    const isContent =
      piece.kind === 'code'
        ? !own.some(({ role }) => role === 'input') || (waiting?.role === 'output' && own.length < 2)
        : piece.kind === 'prose' && own.length === 0;
    const role = waiting?.role ?? (piece.kind === 'code' ? roleOfBlock(piece) : undefined);
    const isIntroduction = piece.kind === 'prose' && piece.text.endsWith(':');
    const previous = parts.at(-1);
    // Each argument may be an item of a list.
    if (isContent && !role && previous?.role === 'input' && piece.kind === 'prose' && /^`?\w+`? ?= /.test(piece.text))
      previous.text += `\n${piece.text}`;
    else if (isContent && role && !isIntroduction) {
      const label = waiting?.label ?? piece.lead;
      parts.push({ role, text: piece.text, line: piece.line, isBlock: piece.kind === 'code', label, piece });
    } else if (own.length > 0) parts.push(...own.filter(({ text }) => text.trim() || piece.kind === 'code'));
    else if (piece.kind === 'prose' && /^`[^`]+\)`:?$/.test(piece.text))
      parts.push({
        role: 'input',
        text: piece.text.replace(/:$/, ''),
        line: piece.line,
        isBlock: false,
        label: '',
        piece,
      });
    else if (piece.kind !== 'prose')
      parts.push({ role: 'other', text: '', line: piece.line, isBlock: false, label: '', piece });
    const last = own.at(-1);
    waiting = last && !last.text.trim() && last.role !== 'other' && piece.kind !== 'code' ? last : undefined;
  }
  return parts.flatMap((input, index) => {
    const output = parts[index + 1];
    return input.role === 'input' && output?.role === 'output' ? { input, output } : [];
  });
}

/** By its tag, or by the sentence before it. */
export function roleOfBlock({ tag, lead }: Piece): Part['role'] | undefined {
  if (/^(?:input|stdin|in)$/.test(tag)) return 'input';
  if (/^(?:output|stdout|out)$/.test(tag)) return 'output';
  const words = lead.replace(/`[^`]*`/g, '');
  const word = words
    .match(
      /\b(?:inputs?|stdin|given|enters?|types|reads|outputs?|stdout|print(?:s|ed)?|produces?|displays?|writes|results?|returns?|gives|yields|logs?|shows?|see|answer)\b/gi,
    )
    ?.at(-1);
  if (!word || /\bformat|\bform\b|\btemplate/i.test(words)) return undefined;
  return /input|stdin|given|enter|types|reads/i.test(word) ? 'input' : 'output';
}

function partsIn(piece: Piece): Part[] {
  const parts: Part[] = [];
  for (const [row, whole] of piece.text.split('\n').entries()) {
    const bare = withoutStrings(whole);
    const cuts = LABEL.test(whole)
      ? [...bare.matchAll(SECOND_LABEL)].filter(({ index }) => bare.slice(0, index).includes(':'))
      : [];
    const texts = [0, ...cuts.map((cut) => cut.index + cut[0].length)].map((start, index) =>
      whole.slice(start, cuts[index]?.index),
    );
    for (const text of texts) {
      const [label, input, output] = LABEL.exec(text) ?? [];
      const last = parts.at(-1);
      // Data may well be a line such as "in" or "result".
      const isData = piece.kind === 'code' && !label?.endsWith(':') && !/put/i.test(label ?? '');
      if (label && !isData) {
        const role = input ? 'input' : output ? 'output' : 'other';
        const rest = text.slice(label.length).trim();
        parts.push({ role, text: rest, line: piece.line + row, isBlock: piece.kind === 'code' && !rest, label, piece });
      } else if (last) last.text += last.text ? `\n${text}` : text;
    }
  }
  return parts.map((part) => ({ ...part, text: dedent(part.text).trimEnd() }));
}
