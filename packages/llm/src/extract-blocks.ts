/** A fenced block of a reply. */
export interface Block {
  /** The first word after the opening fence, in lower case. */
  tag: string;
  code: string;
  /** Of its first line of code, in the reply. */
  line: number;
}

// The lookaheads leave no run of blanks to be split in many ways, which would take half a second for one line.
const OPENING = /^([ \t]*)(?![ \t])(?:[^`\n]*[\s:.])?(`{3,}|~{3,})(?=[^`\n]*$)[ \t]*([\w+#-]*)/;
const REASONING_END = /^[ \t]*<\/think(?:ing)?>|(?<!["'`])<\/think(?:ing)?>(?!["'`])/gm;

/** The reply with its reasoning blanked, so that lines keep their numbers. Servers often drop the opening tag. */
export function withoutReasoning(reply: string): string {
  const last = [...reply.matchAll(REASONING_END)].at(-1);
  const isEndless = !last && /^\s*<think(ing)?>/.test(reply);
  const end = last ? last.index + last[0].length : isEndless ? reply.length : 0;
  return reply.slice(0, end).replace(/[^\n]+/g, '') + reply.slice(end);
}

/** More lenient than Markdown, as models are: a fence may follow a sentence or code, and the last may stay open. */
export function fencedBlocks(reply: string): Block[] {
  const blocks: Block[] = [];
  let open: { indent: string; fence: string; tag: string; line: number; lines: string[] } | undefined;
  let isInDocstring = false;
  const close = (): void => {
    if (open?.lines.some((line) => line.trim()))
      blocks.push({ tag: open.tag, code: `${open.lines.join('\n').trimEnd()}\n`, line: open.line });
    open = undefined;
  };
  for (const [index, line] of reply.split('\n').entries()) {
    if (!open) {
      const [, indent = '', fence, tag = ''] = (line.length < 2000 && OPENING.exec(line)) || [];
      if (line.split(/"""|'''/).length % 2 === 0) isInDocstring = !isInDocstring;
      // In bare code, an indented fence between triple quotes is part of a docstring.
      if (fence && !(isInDocstring && indent))
        open = { indent, fence, tag: tag.toLowerCase(), line: index + 2, lines: [] };
      continue;
    }
    const own = line.startsWith(open.indent) ? line.slice(open.indent.length) : line;
    const text = own.trimEnd();
    // An indented fence is part of the code, as in a docstring.
    if (/^ {0,3}(`+|~+)$/.test(text) && text.includes(open.fence)) close();
    else if (/[);}]`{3,}$/.test(text) && text.endsWith(open.fence)) {
      open.lines.push(text.slice(0, text.lastIndexOf(open.fence)));
      close();
    } else open.lines.push(own);
  }
  close();
  return blocks;
}
