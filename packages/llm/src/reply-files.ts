import { checkTree, encodeText, type Tree } from '@exgen/files';
import { ExgenError } from '@exgen/protocol';
import { withoutReasoning } from './extract-blocks.ts';
import { type Fence, findHeadings, type Heading, isPathComment, parseFence } from './headings.ts';

/** A model that repeats itself may name files without end. */
const MAX_FILES = 500;

/** So many lines of prose may stand between a heading and its fence. */
const MAX_LEAD_IN = 3;

// Models like to put the bundle into a folder of its own.
const BUNDLE_PATH = /^(?:\.\/)?(?:[\w-]+\/)??(statement\.md|exercise\.json|(?:starter|solution|tests)\/.+)$/s;
const CLOSING = /^(<\/file>|={3,}\s*end\b.*|-{3,})?$/i;

export interface Draft {
  /** Every path is within a bundle. */
  files: Tree;
  /** Why other files of the reply were left out. */
  skipped: string[];
}

/** `before` with the files of a reply laid over it. */
export function readFiles(reply: string, before: Tree = new Map()): Draft {
  const lines = withoutReasoning(reply.replace(/\r\n?/g, '\n')).split('\n');
  const headings = findHeadings(lines);
  const [files, skipped] = [new Map(before), [] as string[]];
  for (const [index, heading] of headings.slice(0, MAX_FILES).entries()) {
    const path = BUNDLE_PATH.exec(heading.path)?.[1]?.normalize('NFC');
    const content = fileContent(heading, lines.slice(heading.from, headings[index + 1]?.at));
    if (!path || path.split('/').some((name) => ['', '.', '..'].includes(name)))
      skipped.push(`${heading.path} is no part of an exercise.`);
    else if (heading.deletes) files.delete(path);
    else if (content !== undefined) {
      const error = treeError(new Map(files).set(path, encodeText(content)));
      if (error) skipped.push(error);
      else files.set(path, encodeText(content));
    }
  }
  if (headings.length > MAX_FILES) skipped.push(`Only the first ${MAX_FILES} files were read.`);
  return { files, skipped };
}

function treeError(files: Tree): string | undefined {
  try {
    checkTree(files);
    return undefined;
  } catch (error) {
    if (!(error instanceof ExgenError)) throw error;
    return error.message;
  }
}

/** Undefined when nothing follows the heading, as in a list of files. */
function fileContent({ path }: Heading, section: readonly string[]): string | undefined {
  const isProse = path.endsWith('.md');
  const fences = section.flatMap((line, at) => {
    const fence = parseFence(line);
    return fence ? { ...fence, at } : [];
  });
  const [first, ...rest] = fences;
  const leadIn = section.slice(0, first?.at).filter((line) => line.trim()).length;
  const isWrapped = isProse
    ? /^(markdown|md)\b/i.test(first?.info ?? '')
      ? leadIn <= 1
      : leadIn === 0
    : leadIn === 0 || (leadIn <= MAX_LEAD_IN && (rest.length > 0 || Boolean(first?.info)));
  if (first && isWrapped) {
    const inner = section.slice(first.at + 1, closingLine(first, rest, isProse));
    const own = inner.map((line) => (line.startsWith(first.indent) ? line.slice(first.indent.length) : line));
    // A comment that names the file would break JSON, and be data in a test's input.
    return own
      .slice(isPathComment(own[0]) ? 1 : 0)
      .map((line) => `${line}\n`)
      .join('');
  }
  // A lone last fence closes one around the whole reply.
  const bare = section.slice(0, fences.length % 2 === 1 ? fences.at(-1)?.at : undefined);
  const text = bare.slice(
    bare.findIndex((line) => line.trim()),
    bare.findLastIndex((line) => !CLOSING.test(line.trim())) + 1,
  );
  return text.length > 0 ? `${text.join('\n')}\n` : undefined;
}

/** Models nest fences of one length. In prose, a bare one opens a block if it has a partner and a fence is left after that. */
function closingLine(opening: Fence, later: readonly (Fence & { at: number })[], isProse: boolean): number | undefined {
  const fences = later.filter(({ marks }) => marks.startsWith(opening.marks));
  for (let index = 0; index < fences.length; index += 2) {
    const [fence, partner, more] = fences.slice(index, index + 3);
    const opens = fence?.info || (isProse && partner && !partner.info && more);
    if (!opens) return fence?.at;
  }
  return undefined;
}
