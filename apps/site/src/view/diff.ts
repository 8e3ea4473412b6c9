import { diffArrays } from 'diff';
import type { ChangedFile } from './candidate.ts';
import { highlight } from './highlight.ts';

export interface DiffLine {
  kind: 'added' | 'removed' | 'same' | 'gap';
  /** With its sign, and escaped. */
  html: string;
}

export interface FileDiff {
  path: string;
  /** Undefined when the files are too large or too unlike to compare. */
  lines: DiffLine[] | undefined;
}

const [CONTEXT, MOST_EDITS, MOST_PATCH_LINES] = [3, 1000, 60];
const SIGNS = { added: '+', removed: '-', same: ' ' };

/** What a student must change: the diff of each text file among a candidate's `changed`. */
export async function starterToSolution(files: ChangedFile[]): Promise<FileDiff[]> {
  const within = (part: string): Map<string, ChangedFile> =>
    new Map(files.filter((file) => file.part === part).map((file) => [file.path.slice(part.length), file]));
  const [starter, solution] = [within('starter/'), within('solution/')];
  const diffs: FileDiff[] = [];
  for (const path of new Set([...solution.keys(), ...starter.keys()])) {
    const [before, after] = [starter.get(path), solution.get(path)];
    if (before?.isCut || after?.isCut) diffs.push({ path, lines: undefined });
    else if (before?.text !== after?.text) diffs.push({ path, lines: await compare(path, before?.text, after?.text) });
  }
  return diffs;
}

async function compare(path: string, before?: string, after?: string): Promise<DiffLine[] | undefined> {
  const changes = diffArrays(before?.split('\n') ?? [], after?.split('\n') ?? [], { maxEditLength: MOST_EDITS });
  if (!changes) return undefined;
  const [old, current] = [await highlight(before ?? '', path), await highlight(after ?? '', path)];
  const lines = changes.flatMap(({ added, removed, count }) => {
    const kind = added ? 'added' : removed ? 'removed' : 'same';
    const taken = added ? [] : old.splice(0, count);
    return (removed ? taken : current.splice(0, count)).map((html) => ({ kind, html: SIGNS[kind] + html }) as DiffLine);
  });
  const isNear = (at: number): boolean =>
    lines.slice(Math.max(0, at - CONTEXT), at + CONTEXT + 1).some(({ kind }) => kind !== 'same');
  return lines.flatMap((line, at) =>
    isNear(at) ? line : at === 0 || isNear(at - 1) ? { kind: 'gap', html: '⋯' } : [],
  );
}

/** A finding's unified diff. Where one line becomes another, as in most mutants, what changed within it is marked. */
export function readPatch(patch: string): DiffLine[] {
  const lines = patch.replace(/\n$/, '').split('\n');
  const KINDS: Record<string, DiffLine['kind']> = { '+': 'added', '-': 'removed', '@': 'gap' };
  const signs = lines.slice(0, MOST_PATCH_LINES + 2).map((line) => line.charAt(0) || ' ');
  const isPair = (at: number): boolean =>
    signs[at] === '-' && signs[at + 1] === '+' && signs[at - 1] !== '-' && signs[at + 2] !== '+';
  const shown = lines.slice(0, MOST_PATCH_LINES).map((line, at): DiffLine => {
    const other = isPair(at) ? lines[at + 1] : isPair(at - 1) ? lines[at - 1] : undefined;
    return { kind: KINDS[line.charAt(0)] ?? 'same', html: other ? markChange(line, other) : Bun.escapeHTML(line) };
  });
  return shown.length < lines.length ? [...shown, { kind: 'gap', html: '⋯' }] : shown;
}

function markChange(line: string, other: string): string {
  const words = (text: string): string[] => text.slice(1).match(/\w+|\s+|[<>=!&|]+|./gsu) ?? [];
  const [own, others] = [words(line), words(other)];
  const most = Math.min(own.length, others.length);
  let [start, end] = [0, 0];
  while (start < most && own[start] === others[start]) start++;
  while (start + end < most && own.at(-end - 1) === others.at(-end - 1)) end++;
  const piece = (from: number, to?: number): string => Bun.escapeHTML(own.slice(from, to).join(''));
  const changed = piece(start, own.length - end);
  return `${line.charAt(0)}${piece(0, start)}${changed && `<mark>${changed}</mark>`}${piece(own.length - end)}`;
}
