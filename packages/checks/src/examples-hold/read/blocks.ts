import { type Entry, weakest } from '../example.ts';
import { ARROW, dedent, openBrackets, topLevel } from '../notation.ts';
import { exactClaim, isMarked, trustUnder } from './claims.ts';
import { claimAbove, claimAround, isLiteral } from './comments.ts';
import { commentsAt, endOfStatement, type Line, linesOf, MOST_LINES, printedInside } from './lines.ts';

const PROMPT = /^\s*(?:>>>|(?:jshell|js|node)?>(?= )|In ?\[\d+\]:) ?/;
const RESULT_PREFIX = /^(?:Out ?\[\d+\]:|\$?\w+ ==>) ?/;
const LEFT_OUT = /^(?:\.{3}|…)|\b(?:later|assum\w+|suppos\w+|imagine|meanwhile|some time|elsewhere)\b/i;
const RESULT_LINE = new RegExp(`^\\s*(?:${ARROW.source}|(?:returns|output|result|expected)[\\w ]*:)`, 'i');
const SAYS = new RegExp(
  `(?<=[)\\]\\w;])\\s*(?=${ARROW.source})|(?<=\\);?)\\s+(?=(?:should|must|will|returns?|gives|yields|evaluates|raises|throws|prints|outputs|is [^n]|≈|= ))|(?<=\\))(?=: \\S)`,
  'g',
);

export function hasPrompts(text: string): boolean {
  return text.split('\n').some((line) => PROMPT.test(line));
}

/** The statements of a code block, each with what its comment, or the lines after its prompt, claim of it. */
export function entriesOf(text: string, firstLine: number, language: string): Entry[] {
  const lines = dedent(text).split('\n');
  const split = (from: number, texts: string[]): Entry[] =>
    commented(linesOf(dedent(texts.join('\n')), firstLine + from, language), language);
  const starts = lines.flatMap((line, index) => (PROMPT.test(line) ? index : []));
  const before = lines.slice(0, starts[0]);
  // The head of a function whose docstring holds the prompts is no set-up.
  const entries = starts.length > 0 && before.join('').match(/"""|'''/g)?.length === 1 ? [] : split(0, before);
  for (const [index, start] of starts.entries()) {
    const [first = '', ...rest] = dedent(lines.slice(start, starts[index + 1]).join('\n')).split('\n');
    const code = [first.replace(PROMPT, '')];
    const isOpen = (): boolean =>
      openBrackets(
        linesOf(code.join('\n'), 0, language)
          .map((line) => line.code)
          .join('\n'),
      ) > 0;
    while (rest.length > 0 && code.length < MOST_LINES && (/^\s*\.{3,4}>?(?: |$)/.test(rest[0] ?? '') || isOpen()))
      code.push(rest.shift()?.replace(/^\s*\.{3,4}>?(?: |$)/, '') ?? '');
    const [shown = '', ...after] = rest
      .join('\n')
      .replace(/^\s*\n/, '')
      .split(/\n\s*\n|^\s*(?:"""|''')\s*$|\n(?=# [A-Z])/m);
    const isComment =
      /^\s*(?:#|\/\/) ?[\w=-]/.test(shown) && shown.split('\n').every((line) => /^\s*(?:#|\/\/)/.test(line));
    const own = split(start, isComment && isMarked(shown.replace(/^\W+ /, '')) ? [...code, shown] : code);
    const last = own.at(-1);
    if (last && shown.trim() && !isComment)
      last.claim = exactClaim(dedent(shown).replace(RESULT_PREFIX, '').replaceAll('<BLANKLINE>', '').trimEnd());
    const between = after.join('\n\n');
    entries.push(...own, ...(/^\s*[\w ,]+ = /m.test(between) ? split(start + code.length, [between]) : []));
  }
  return entries;
}

function commented(lines: Line[], language: string): Entry[] {
  const entries: Entry[] = [];
  let above: string[] = [];
  for (let at = 0; at < lines.length; ) {
    const first = lines[at];
    if (!first?.code.trim()) {
      const comment = first?.comment?.trim();
      if (first && comment && LEFT_OUT.test(comment)) entries.push({ line: first.number, code: '' });
      const header = /^(?:expected )?output:?$/i.test(comment ?? '') ? commentsAt(lines, at + 1) : [];
      if (first && header.length > 0)
        entries.push({ line: first.number, code: '', claim: exactClaim(dedent(header.join('\n')), 'output') });
      above = comment ? [...above, comment] : [];
      at += 1 + header.length;
      continue;
    }
    const end = endOfStatement(lines, at, language);
    const own = lines.slice(at, end);
    const whole = own.map(({ code }) => code).join('\n');
    const cut = saysAt(whole, language);
    const code = whole
      .slice(0, cut)
      .trim()
      .replace(/^(?:[-*•]|\d+[.)]) (?=\w+[.(])/, '');
    const next = lines[end];
    const isResultLine = next && /\);?$/.test(code) && (RESULT_LINE.test(next.code) || isLiteral(next.code));
    const below = isResultLine ? [next.code] : commentsAt(lines, end);
    const beside =
      cut === undefined ? (own.at(-1)?.comment ?? printedInside(own)) : whole.slice(cut).replace(/^:/, '=>');
    const leadsOn = !isResultLine && !!lines[end + below.length]?.code.trim();
    const claim =
      claimAround(beside, below, leadsOn) ??
      (lines[at - above.length - 1]?.code.trim() ? undefined : claimAbove(above.at(-1)));
    const trust = trustUnder(...above, cut === undefined ? '' : (own.at(-1)?.comment ?? ''));
    // The comments inside a block, such as that of a `main`, are read when it is taken apart.
    const withComments = own.map(({ code, comment }, index) =>
      comment === undefined || (index === own.length - 1 && language !== 'python')
        ? code
        : `${code} ${language === 'python' ? '#' : '//'} ${comment}`,
    );
    entries.push({
      line: first.number,
      code: own.length > 1 && cut === undefined ? withComments.join('\n').trim() : code,
      claim: claim && { ...claim, trust: weakest(claim.trust, trust) },
    });
    above = [];
    at = end + (isResultLine || (claim && !leadsOn) ? below.length : 0);
  }
  return entries;
}

/** Where `f(1) -> 2` turns from code to claim. An arrow that belongs to the language follows no call. */
function saysAt(text: string, language: string): number | undefined {
  const bare = topLevel(text);
  if (/^\s*(?:def|async|function|const|let|var|export|for|if|while|case|assert|class)\b/.test(bare)) return undefined;
  return [...bare.matchAll(SAYS)].find(({ index }) => {
    const [left, right] = [bare.slice(0, index), bare.slice(index)];
    const isPointer = language === 'c' && /^->[a-z_]/i.test(right);
    return !isPointer && !left.includes('\n') && !/= *(?:\(_*\)|\w+)$/.test(left);
  })?.index;
}
