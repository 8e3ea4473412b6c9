/** A line of a reply that names a file. */
export interface Heading {
  /** As the model wrote it. */
  path: string;
  /** Of the heading, and of the first line of its file or of that file's fence. */
  at: number;
  from: number;
  deletes: boolean;
}

export interface Fence {
  indent: string;
  marks: string;
  /** What follows the marks. A fence that has it can only open a block. */
  info: string;
}

const LONGEST_HEADING = 300;

const PART = String.raw`(?:[\w.-]*/)*?(?:statement\.md|exercise\.json|(?:starter|solution|tests)/[^\s\`'"*:<>=()]*[^\s\`'"*:<>=()/])`;
const MARKUP = String.raw`[\s#*_\`>-]*`;

const MARKERS = [
  /^[\s#*`]*={3,}\s*(?<delete>delete:?\s+)?(?:file:?\s+)?`?(?<path>[^\s=`]*[./][^\s=`]*|Makefile)`?\s*={3,}[\s*`]*$/i,
  /^\s*<file\s+(?:path|name)=["'](?<path>[^"']+)["']\s*>\s*$/i,
];
const TITLE = new RegExp(
  String.raw`^${MARKUP}(?:\d+[.)]${MARKUP})?(?:[a-z ]{1,30}[:(]${MARKUP})?(?<path>${PART})[\s*\`:)-]*(?:\([^()]*\)[\s*:]*)?$`,
  'i',
);
const IN_INFO = new RegExp(String.raw`(?:^|[\s:="'])(?<path>${PART})["']?$`);
const IN_COMMENT = new RegExp(
  String.raw`^\s*(?:#|//|/\*|<!--)\s*(?:file:\s*)?(?<path>${PART})\s*(?:\*/|-->)?\s*$`,
  'i',
);

export function parseFence(line: string | undefined): Fence | undefined {
  const [, indent = '', marks, info = ''] = /^( {0,3})(`{3,}(?!`)|~{3,}(?!~))([^`]*)$/.exec(line ?? '') ?? [];
  return marks ? { indent, marks, info: info.trim() } : undefined;
}

/** The markers that the prompt asks for or, in a reply without any, the ways in which models name files by themselves. */
export function findHeadings(lines: readonly string[]): Heading[] {
  const marked = lines.flatMap((line, at) => {
    const groups = MARKERS.map((marker) => match(marker, line)).find(Boolean);
    return groups?.path ? { path: groups.path, at, from: at + 1, deletes: Boolean(groups.delete) } : [];
  });
  return marked.length > 0 ? marked : [...findTitles(lines)];
}

/** Only outside fences: inside, a path is part of a listing or of a file. */
function* findTitles(lines: readonly string[]): Generator<Heading> {
  const open: Fence[] = [];
  let isTitled = false;
  for (const [at, line] of lines.entries()) {
    const [fence, inner] = [parseFence(line), open.at(-1)];
    if (inner) {
      if (!fence?.marks.startsWith(inner.marks)) continue;
      if (fence.info) open.push(fence);
      else open.pop();
    } else if (fence) {
      open.push(fence);
      const named = match(IN_INFO, fence.info)?.path ?? match(IN_COMMENT, lines[at + 1])?.path;
      if (named && !isTitled) yield { path: named, at, from: at, deletes: false };
      isTitled = false;
    } else {
      const path = match(TITLE, line)?.path;
      if (path) yield { path, at, from: at + 1, deletes: false };
      isTitled = Boolean(path) || (isTitled && line.trim() === '');
    }
  }
}

function match(pattern: RegExp, line = ''): Record<string, string | undefined> | undefined {
  // Single spaces, so that no pattern can spend long on a run of them.
  return line.length > LONGEST_HEADING ? undefined : pattern.exec(line.replace(/\s+/g, ' '))?.groups;
}

export function isPathComment(line: string | undefined): boolean {
  return match(IN_COMMENT, line) !== undefined;
}
