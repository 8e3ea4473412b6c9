/** A fenced block of a reply. */
export interface Block {
  /** The first word after the opening fence, in lower case. */
  tag: string;
  code: string;
  /** Of its first line of code, in the reply. */
  line: number;
  /** The reply starts within it, since the prompt opened its fence. */
  isContinued?: boolean;
}

// The lookaheads leave no run of blanks to be split in many ways, which would take half a second for one line.
const OPENING = /^([ \t]*)(?![ \t])(?:[^`\n]*[\s:.])?(`{3,}|~{3,})(?=[^`\n]*$)[ \t]*([\w+#-]*)/;
const GLUED_FENCE = /^(?:(?!```).)*[^\s`]`{3,}$/;
const REASONING_END = /^[ \t]*<\/think(?:ing)?>|(?<!["'`])<\/think(?:ing)?>(?!["'`])/gm;

/** The reply with its reasoning blanked, so that lines keep their numbers. */
export function withoutReasoning(reply: string): string {
  const end = reasoningLength(reply);
  return reply.slice(0, end).replace(/[^\n]+/g, '') + reply.slice(end);
}

/** How much of a reply's start is reasoning. Servers often drop the opening tag. */
export function reasoningLength(reply: string): number {
  const last = [...reply.matchAll(REASONING_END)].at(-1);
  const isEndless = !last && /^\s*<think(ing)?>/.test(reply);
  return last ? last.index + last[0].length : isEndless ? reply.length : 0;
}

/** More lenient than Markdown, as models are: a fence may follow a sentence or code, and the last may stay open. */
export function fencedBlocks(reply: string): Block[] {
  const continued = continuedBlock(reply);
  const blocks: Block[] = continued ? [continued.block] : [];
  let open: { indent: string; fence: string; tag: string; line: number; lines: string[] } | undefined;
  let isInDocstring = false;
  const close = (): void => {
    if (open?.lines.some((line) => line.trim()))
      blocks.push({ tag: open.tag, code: `${open.lines.join('\n').trimEnd()}\n`, line: open.line });
    open = undefined;
  };
  for (const [index, line] of (continued?.rest ?? reply).split('\n').entries()) {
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
    else if (GLUED_FENCE.test(text) && text.endsWith(open.fence)) {
      open.lines.push(text.slice(0, text.lastIndexOf(open.fence)));
      close();
    } else open.lines.push(own);
  }
  close();
  return blocks;
}

/** Code that ends at a fence which closes nothing, and the reply with that blanked. */
function continuedBlock(reply: string): { block: Block; rest: string } | undefined {
  const [first, second, ...others] = reply.matchAll(/(?<!^[ \t]{1,40})`{3,}([\w+#-]*)[ \t]*$/gm);
  const isUnpaired = first && !first[1] && (!second || second[1] || others.length % 2 === 1);
  if (!isUnpaired) return undefined;
  const before = reply.slice(0, first.index);
  const code = before.replace(/^\s*\n/, '').trimEnd();
  const last = code.slice(code.lastIndexOf('\n') + 1);
  const isCode = !/[:.!?*]$/.test(last) && /^\s|[=([;}]/.test(last) && !/^\s*[A-Z][a-z']+,? [a-z]+ [a-z]/.test(code);
  if (!isCode || code.includes('```')) return undefined;
  const [end, line] = [first.index + first[0].length, before.slice(0, before.indexOf(code)).split('\n').length];
  return {
    block: { tag: '', code: `${code}\n`, line, isContinued: true },
    rest: reply.slice(0, end).replace(/[^\n]+/g, '') + reply.slice(end),
  };
}
