import { openBrackets, QUOTED } from '../notation.ts';

/** A line of a code block, with its comment apart. */
export interface CodeLine {
  number: number;
  code: string;
  comment?: string;
}

/** Of one statement. */
export const MOST_LINES = 60;

export function splitComments(text: string, firstLine: number, lineComment: string): CodeLine[] {
  // Where `#` starts a comment, `//` is an operator.
  const comment = lineComment === '#' ? /#.*|\/\/ ?(?:=>|->|returns).*/ : /\/\/.*|\/\*[\s\S]*?\*\/|(?<!\S)# .*/;
  const comments = new Map<number, string>();
  let [row, at] = [0, 0];
  const code = text.replace(
    new RegExp(`${QUOTED.source}|\`[^\`]*\`|(${comment.source})`, 'gu'),
    (all, found, index) => {
      if (!found) return all;
      row += text.slice(at, index).split('\n').length - 1;
      at = index;
      const parts: string[] = found.replace(/^(?:#+|\/\/+|\/\*+) ?|\*\/$/g, '').split('\n');
      for (const [offset, part] of parts.entries())
        comments.set(row + offset, offset ? part.replace(/^\s*\* ?/, '') : part);
      return '\n'.repeat(parts.length - 1);
    },
  );
  return code
    .split('\n')
    .map((line, index) => ({ number: firstLine + index, code: line.trimEnd(), comment: comments.get(index) }));
}

export function endOfStatement(lines: CodeLine[], start: number): number {
  let text = lines[start]?.code ?? '';
  const hasBody = /^@|^(?:def|class|if|for|while|with|try|async)\b/.test(text);
  let end = start + 1;
  for (let at = end; at < Math.min(lines.length, start + MOST_LINES); at++) {
    const code = lines[at]?.code ?? '';
    if (!code.trim()) continue;
    const isOpen =
      openBrackets(text) > 0 ||
      /(?:[=+,\\]|=>|->|&&|\|\|)$|^@.*$/.test(text) ||
      (text.match(/"""|`/g)?.length ?? 0) % 2 === 1;
    const goesOn =
      /^\s*(?:\.[a-z]|(?:else|elif|except|catch|finally)\b|\{$)/i.test(code) || (hasBody && /^\s/.test(code));
    if (!isOpen && !goesOn) break;
    text += `\n${code}`;
    end = at + 1;
  }
  // A bracket that never closes must not swallow the statements after it.
  return openBrackets(text) > 0 ? start + 1 : end;
}

export function commentsAt(lines: CodeLine[], start: number): string[] {
  const end = lines.findIndex(({ code, comment }, index) => index >= start && (code.trim() || comment === undefined));
  return lines.slice(start, end < 0 ? undefined : end).map(({ comment }) => comment ?? '');
}

/** The comment on the one line of a `try` statement that prints. */
export function commentInCatch(lines: CodeLine[]): string | undefined {
  const [printing, ...more] = lines.filter(({ code }) => /\b(?:print\w*|log)\(/.test(code));
  return more.length === 0 && lines[0]?.code.trim().startsWith('try') ? printing?.comment : undefined;
}
