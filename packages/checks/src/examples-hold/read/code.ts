import type { Snippet } from '../example.ts';
import { ARROW, dedent, openBrackets, topLevel } from '../notation.ts';
import { exactClaim, isAboutOtherProgram, isMarked } from './claims.ts';
import { isResultLine, readComments } from './comments.ts';
import { type CodeLine, commentInCatch, commentsAt, endOfStatement, MOST_LINES, splitComments } from './lines.ts';

const PROMPT = /^\s*(?:>>>|[a-z]*>(?= )) ?/;
const CONTINUATION = /^\s*\.{3,4}>?(?: |$)/;
/** A comment that stands for steps which are not shown. */
const LEFT_OUT = /^(?:\.{3}|…)|\b(?:later|assum\w+|suppos\w+)\b/i;
/** Where a line such as `f(1) -> 2` turns from code to its result. `p->x` is code. */
const RESULT_START = new RegExp(
  `(?<=[)\\]\\w;])\\s*(?!->[a-z_])(?=${ARROW.source})|(?<=\\);?)\\s+(?=should|returns|raises|throws|prints|≈|= )`,
);

export function hasPrompts(text: string): boolean {
  return text.split('\n').some((line) => PROMPT.test(line));
}

/** The statements of a code block, each with what its comment, or the lines after its prompt, claim of it. */
export function readCode(text: string, firstLine: number, lineComment: string): Snippet[] {
  const lines = dedent(text).split('\n');
  const read = (from: number, texts: string[]): Snippet[] =>
    readStatements(splitComments(dedent(texts.join('\n')), firstLine + from, lineComment), lineComment);
  const isOpen = (code: string[]): boolean =>
    splitComments(code.join('\n'), 0, lineComment).reduce((sum, line) => sum + openBrackets(line.code), 0) > 0;
  const starts = lines.flatMap((line, index) => (PROMPT.test(line) ? index : []));
  const before = lines.slice(0, starts[0]);
  // The head of a function whose docstring has the prompts is not set-up code.
  const entries = starts.length > 0 && before.join('').match(/"""|'{3}/g)?.length === 1 ? [] : read(0, before);
  for (const [index, start] of starts.entries()) {
    const [first = '', ...rest] = dedent(lines.slice(start, starts[index + 1]).join('\n')).split('\n');
    const code = [first.replace(PROMPT, '')];
    while (rest.length > 0 && code.length < MOST_LINES && (CONTINUATION.test(rest[0] ?? '') || isOpen(code)))
      code.push(rest.shift()?.replace(CONTINUATION, '') ?? '');
    const [shown = '', ...after] = rest
      .join('\n')
      .replace(/^\s*\n/, '')
      .split(/\n\s*\n|^\s*(?:"""|'{3})\s*$|\n(?=# [A-Z])/m);
    const isComment = /^(?:\s*(?:#|\/\/) ?[\w=-].*(?:\n|$))+$/.test(shown);
    const own = read(start, isComment && isMarked(shown.replace(/^\W+ /, '')) ? [...code, shown] : code);
    const last = own.at(-1);
    if (last && shown.trim() && !isComment)
      last.claim = exactClaim(
        dedent(shown)
          .replace(/^\$?\w+ ==> /, '')
          .replaceAll('<BLANKLINE>', '')
          .trimEnd(),
      );
    const between = after.join('\n\n');
    entries.push(...own, ...(/^\s*[\w ,]+ = /m.test(between) ? read(start + code.length, [between]) : []));
  }
  return entries;
}

function readStatements(lines: CodeLine[], lineComment: string): Snippet[] {
  const entries: Snippet[] = [];
  let above: string[] = [];
  for (let at = 0; at < lines.length; ) {
    const { number: line = 0, code: firstCode = '', comment = '' } = lines[at] ?? {};
    if (!firstCode.trim()) {
      if (LEFT_OUT.test(comment.trim())) entries.push({ line, code: '' });
      const output = /^\s*(?:expected )?output:?\s*$/i.test(comment) ? commentsAt(lines, at + 1) : [];
      if (output.length > 0) entries.push({ line, code: '', claim: exactClaim(dedent(output.join('\n')), 'output') });
      above = comment ? [...above, comment] : [];
      at += 1 + output.length;
      continue;
    }
    const end = endOfStatement(lines, at);
    const own = lines.slice(at, end);
    const whole = own.map(({ code }) => code).join('\n');
    const cut = resultStart(whole);
    const code = whole.slice(0, cut).trim();
    const next = lines[end]?.code ?? '';
    const hasResultLine = /\);?$/.test(code) && isResultLine(next);
    const below = hasResultLine ? [next] : commentsAt(lines, end);
    const isCodeNext = !hasResultLine && !!lines[end + below.length]?.code.trim();
    const beside = cut === undefined ? (own.at(-1)?.comment ?? commentInCatch(own)) : whole.slice(cut);
    const claim = readComments(beside, below, isCodeNext);
    // The comments in a body, such as that of a `main`, are read when it is taken apart.
    const inBody = (index: number): boolean => index < own.length - 1 || firstCode.endsWith(':');
    const withComments = own.map(({ code, comment }, index) =>
      comment !== undefined && inBody(index) ? `${code} ${lineComment} ${comment}` : code,
    );
    entries.push({
      line,
      code: own.length > 1 && cut === undefined ? withComments.join('\n').trim() : code,
      claim: isAboutOtherProgram(...above, cut === undefined ? '' : own.at(-1)?.comment) ? undefined : claim,
    });
    above = [];
    at = end + (hasResultLine || (claim && !isCodeNext) ? below.length : 0);
  }
  return entries;
}

/** An arrow that belongs to the language, as in a definition or a lambda, starts no result. */
function resultStart(text: string): number | undefined {
  const [bare = ''] = topLevel(text).split('\n');
  const index = bare.search(RESULT_START);
  const isDefinition = /^\s*(?:def|async|function|const|let|var|export|for|if|while|case|assert|class)\b/.test(bare);
  return index < 0 || isDefinition || /= *(?:\(_*\)|\w+)$/.test(bare.slice(0, index)) ? undefined : index;
}
