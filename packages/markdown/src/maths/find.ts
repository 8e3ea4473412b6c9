import type { MarkdownIt, StateBlock, StateInline } from 'markdown-it';

const [LONGEST_FORMULA, MOST_LINES] = [4000, 60];
/** Codeforces writes `$$$n$$$` within a line. */
const CLOSERS: Record<string, string> = { $$$: '$$$', $$: '$$', $: '$', '\\(': '\\)', '\\[': '\\]' };
const OPENER = /^(?:\${1,3}|\\[([])/;
/** What prose, prices and shell variables do not have. */
const TEX = /\\[A-Za-z]|\^|_\{|\b[A-Za-z]_\w\b/;
const WORDS = /\p{L}{3,},? \p{L}{3,}/u;

/** Makes a token `maths` of each formula. */
export function mathsRules({ inline, block }: MarkdownIt): void {
  inline.ruler.before('escape', 'maths', readInline);
  block.ruler.before('table', 'maths', readBlock, { alt: ['paragraph'] });
}

function readInline(state: StateInline, silent: boolean): boolean {
  const { src, pos, posMax } = state;
  const [opener] = OPENER.exec(src.slice(pos, pos + 3)) ?? [];
  if (!opener) return false;
  const start = pos + opener.length;
  const tex = upTo(src.slice(start, Math.min(posMax, start + LONGEST_FORMULA)), CLOSERS[opener] as string);
  const end = start + (tex?.length ?? 0) + opener.length;
  if (!tex?.trim() || tex.includes('`') || !isFormula(opener, tex, src[pos - 1] ?? '', src[end] ?? '')) return false;
  if (!silent)
    Object.assign(state.push('maths', '', 0), { content: tex, info: ['$$', '\\['].includes(opener) ? 'display' : '' });
  state.pos = end;
  return true;
}

/** The text before a closer that no backslash escapes. */
function upTo(text: string, closer: string): string | undefined {
  if (!text.includes(closer)) return undefined;
  for (let at = 0; at < text.length; at += text[at] === '\\' ? 2 : 1)
    if (text.startsWith(closer, at)) return text.slice(0, at);
  return undefined;
}

function isFormula(opener: string, tex: string, before: string, after: string): boolean {
  if (opener === '$') return isBetweenDollars(tex, before, after);
  if (TEX.test(tex)) return true;
  // In plain Markdown these are brackets that make no link, as in `a\[i\]` and `\[1, 2\]`.
  if (opener === '\\[') return !/\w/.test(before) && /^\s|[=+<>]/.test(tex) && !WORDS.test(tex);
  return !WORDS.test(tex) && !/^["'.,]/.test(tex);
}

/** Pandoc's rule, which keeps "$5 and $10" as text, and more for variables and for a lone "$". */
function isBetweenDollars(tex: string, before: string, after: string): boolean {
  if (/[\d{]/.test(after) && !/^\\[A-Za-z]+$/.test(tex)) return false;
  const [startsOpen, endsOpen] = [/^\s/.test(tex), /\s$/.test(tex)];
  if (TEX.test(tex)) return !(endsOpen && !startsOpen && /\w/.test(after));
  if (/\w/.test(before) || /^["'),.;:]|"|[(/,=:-]$/.test(tex) || WORDS.test(tex)) return false;
  if (startsOpen || endsOpen) return startsOpen && endsOpen && !/\p{L}{2}/u.test(tex) && /\w/.test(tex);
  const isPrice = /^\d[\d.,]*\w?\W{0,2} \(?\p{L}{2}/u.test(tex);
  return !isPrice && !(/\w/.test(after) && /\w{3}/.test(tex));
}

/** A formula on lines of its own, some of which may look like the item of a list or the rule under a heading. */
function readBlock(state: StateBlock, first: number, last: number, silent: boolean): boolean {
  const lineAt = (at: number): string =>
    state.src.slice((state.bMarks[at] ?? 0) + (state.tShift[at] ?? 0), state.eMarks[at]);
  const opener = lineAt(first).slice(0, 2);
  if (!['$$', '\\['].includes(opener) || (state.sCount[first] ?? 0) - state.blkIndent >= 4) return false;
  const closer = CLOSERS[opener] as string;
  let text = '';
  for (let at = first; at < Math.min(last, first + MOST_LINES) && text.length < LONGEST_FORMULA; at++) {
    const line = lineAt(at).trimEnd();
    text += `${line}\n`;
    if (!line.includes(closer, at === first ? 2 : 0) && (at === first || !line.startsWith(opener))) continue;
    const tex = upTo(text.slice(2), closer);
    if (tex === undefined) return false;
    // One line is read as any other text.
    if (at === first || text !== `${opener}${tex}${closer}\n` || tex.includes('`')) return false;
    if (!isFormula(opener, tex, '', '')) return false;
    if (silent) return true;
    Object.assign(state.push('maths', '', 0), { content: tex });
    state.line = at + 1;
    return true;
  }
  return false;
}
