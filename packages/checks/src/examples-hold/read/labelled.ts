import type { Block } from '../../statement/blocks.ts';
import { dedent, splitOutside } from '../notation.ts';

interface Labelled {
  role: 'input' | 'output' | 'other';
  label: string;
  text: string;
  line: number;
  /** It has lines of its own in a code block, so its white space is meant. */
  isCode: boolean;
  block: Block;
}

export type LabelledPair = Record<'input' | 'output', Labelled>;

const INPUT = 'inputs?|stdin|standard input|(?:function )?call|arguments?';
const OUTPUT = 'outputs?|stdout|standard output|returns?(?: value)?|results?|expected|raises|throws';
const NUMBER = '(?: ?#?\\d+)?(?: \\([^()]*\\))?';
const LABEL = new RegExp(
  `^\\s*(?:(?:example|sample)${NUMBER}[:.\\s–—-]+)?(?:expected )?(?:(${INPUT})|(${OUTPUT})|explanation|note|example|sample|constraints)${NUMBER}[ \\t]*(?::|$)`,
  'i',
);
/** On the same line as the first. */
const SECOND_LABEL = /(?:[\s,;]|->|→){1,8}(?=(?:Expected )?[Oo]utput:|Explanation:)/;

/** Inputs and the outputs that follow them, by their labels or by the sentences that introduce their blocks. */
export function labelledPairs(blocks: readonly Block[]): LabelledPair[] {
  const parts: Labelled[] = [];
  /** A label that ends its block, so that its text is in the next. */
  let open: Labelled | undefined;
  for (const block of blocks) {
    const { kind, text, line, lead } = block;
    const [own, isCode] = [splitAtLabels(block), kind === 'code'];
    const isContent = isCode
      ? !own.some(({ role }) => role === 'input') || (open?.role === 'output' && own.length < 2)
      : kind === 'prose' && own.length === 0 && !text.endsWith(':');
    const role = open?.role ?? (isCode ? blockRole(block) : undefined);
    const previous = parts.at(-1);
    if (isContent && role) parts.push({ role, label: open?.label ?? lead, text, line, isCode, block });
    // Each argument may be an item of a list.
    else if (isContent && !isCode && previous?.role === 'input' && /^`?\w+`? ?= /.test(text))
      previous.text += `\n${text}`;
    else if (own.length > 0) parts.push(...own.filter((part) => part.text.trim() || isCode));
    else if (kind !== 'prose') parts.push({ role: 'other', label: '', text: '', line, isCode, block });
    const last = own.at(-1);
    open = last && !last.text.trim() && last.role !== 'other' && !isCode ? last : undefined;
  }
  return parts.flatMap((input, index) => {
    const output = parts[index + 1];
    return input.role === 'input' && output?.role === 'output' ? { input, output } : [];
  });
}

/** Of a code block: by its tag, or by the last such word in the sentence before it. */
export function blockRole({ tag, lead }: Block): Labelled['role'] | undefined {
  const words = `${lead.replace(/`[^`]*`/g, '')} ${tag}`;
  const word = words.match(/\b(?:inputs?|stdin|outputs?|stdout|prints?|produces?|results?|returns?|gives)\b/gi)?.at(-1);
  if (!word || /\bform(?:at|\b)/i.test(words)) return undefined;
  return /^(?:input|stdin)/i.test(word) ? 'input' : 'output';
}

function splitAtLabels(block: Block): Labelled[] {
  const parts: Labelled[] = [];
  const inCode = block.kind === 'code';
  for (const [row, whole] of block.text.split('\n').entries())
    for (const text of LABEL.exec(whole)?.[1] ? splitOutside(whole, SECOND_LABEL) : [whole]) {
      const [label, input, output] = LABEL.exec(text) ?? [];
      const last = parts.at(-1);
      // In a code block, a line such as "result" may well be data.
      if (label && (!inCode || /:$|put/i.test(label))) {
        const role = input ? 'input' : output ? 'output' : 'other';
        const rest = text.slice(label.length).trim();
        parts.push({ role, label, text: rest, line: block.line + row, isCode: inCode && !rest, block });
      } else if (last) last.text += last.text ? `\n${text}` : text;
    }
  return parts.map((part) => ({ ...part, text: dedent(part.text).trimEnd() }));
}
