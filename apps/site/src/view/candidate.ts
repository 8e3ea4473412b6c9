import { decodeText, encodeText, type Tree } from '@exgen/files';
import { type AttemptRow, compareText, type Location } from '@exgen/protocol';
import { readCandidate } from '@exgen/release';
import { type Folded, splitReply } from './reply.ts';
import type { Site } from './site.ts';

/** The parts of a candidate, in the order in which to show them. A name that ends in `/` is a folder. */
const PARTS = ['statement.md', 'response.md', 'starter/', 'solution/', 'tests/', ''] as const;
export type Part = (typeof PARTS)[number] | 'extracted';

/** How much of a candidate a page shows. The rest is in its download. */
export interface DisplayLimits {
  files: number;
  lines: number;
  characters: number;
}

export interface CandidateFile {
  path: string;
  /** `extracted` is not a file of the candidate, but the program that was found in its reply. */
  part: Part;
  anchor: string;
  bytes: number;
  /** What is shown of it. Undefined for binary data. */
  text: string | undefined;
  lines: number;
  /** The number of the first line of `text`. */
  firstLine: number;
  isCut: boolean;
  /** Starter and solution have the same. */
  isShared: boolean;
  /** Of a reply: what comes before `text`. */
  folded?: Folded;
}

export type ChangedFile = Pick<CandidateFile, 'path' | 'part' | 'text' | 'isCut'>;

export interface Candidate {
  files: CandidateFile[];
  /** The number of files beyond the limits. */
  leftOut: number;
  /** The files in which starter and solution differ. */
  changed: ChangedFile[];
  changesLeftOut: number;
}

interface StoredFile {
  path: string;
  part: Part;
  content: Uint8Array;
  isShared: boolean;
}

const DATA_FILE = /\.(txt|in|out|ans|dat|csv|tsv|json|jsonl|xml|png|jpe?g|gif|svg|jar|lock)$/i;
const CHANGES = { files: 40, characters: 400_000 };

/** Empty when there is no candidate, or it is withheld. */
export function openCandidate(site: Site, attempt: AttemptRow, limits: DisplayLimits): Candidate {
  const evaluations = site.evaluationsFor(attempt);
  const all = listFiles(attempt.candidate_digest ? readCandidate(site.folder, attempt.candidate_digest) : new Map());
  const code = evaluations.find((row) => row.extracted_code)?.extracted_code;
  if (code) all.push({ path: code.file, content: encodeText(code.text), part: 'extracted', isShared: false });
  const named = new Set(
    evaluations.flatMap(({ checks }) => checks.flatMap(({ findings }) => (findings ?? []).map(({ file }) => file))),
  );
  const byNeed = all
    .map((file, index) => ({ ...file, index, rank: rank(file, named.has(file.path)) }))
    .sort((a, b) => a.rank - b.rank || a.content.length - b.content.length);
  const left = { ...limits };
  const files = byNeed
    .slice(0, limits.files)
    .map(({ index, ...file }) => ({ index, ...excerpt(file, `f${index + 1}`, left) }))
    .sort((a, b) => a.index - b.index);
  return { files, leftOut: all.length - files.length, ...findChanges(byNeed) };
}

/** In the order in which to show them. */
function listFiles(tree: Tree): StoredFile[] {
  const isShared = (path: string): boolean => {
    const name = /^(?:starter|solution)\/(.*)/s.exec(path)?.[1];
    const [before, after] = [tree.get(`starter/${name}`), tree.get(`solution/${name}`)];
    return name !== undefined && !!before && !!after && Buffer.compare(before, after) === 0;
  };
  return [...tree]
    .map(([path, content]) => ({ path, content, part: findPart(path), isShared: isShared(path) }))
    .sort(
      (a, b) =>
        PARTS.indexOf(a.part) - PARTS.indexOf(b.part) ||
        Number(a.isShared) - Number(b.isShared) ||
        Number(DATA_FILE.test(a.path)) - Number(DATA_FILE.test(b.path)) ||
        compareText(a.path, b.path),
    );
}

/** Who gets room first. Neither one large data file nor many small ones crowd out a program. */
function rank({ path, part, isShared }: StoredFile, isNamed: boolean): number {
  const isProgram = !isShared && !DATA_FILE.test(path);
  return [
    part === 'extracted' || part.endsWith('.md'),
    isProgram && (part === 'solution/' || part === 'starter/'),
    isNamed,
    isProgram && part === 'tests/',
    !isShared,
    true,
  ].indexOf(true);
}

/** It takes at most half of the room that is `left`. */
function excerpt({ path, part, content, isShared }: StoredFile, anchor: string, left: DisplayLimits): CandidateFile {
  const whole = decodeText(content)?.replace(/\n$/, '');
  const room = { characters: left.characters / 2, lines: left.lines / 2 };
  const reply = part === 'response.md' && whole ? splitReply(whole, room) : undefined;
  const own = reply?.answer ?? whole;
  const lines = own?.slice(0, room.characters).split('\n', room.lines) ?? [];
  const text = own === undefined ? undefined : lines.join('\n');
  left.characters -= text?.length ?? 0;
  left.lines -= lines.length;
  const shown = { text, lines: lines.length, firstLine: reply?.firstLine ?? 1, isCut: text !== own };
  return { path, part, anchor, bytes: content.length, isShared, ...shown, folded: reply?.folded };
}

/** From all files, and not only those shown: one whose twin is left out has not been deleted. */
function findChanges(files: readonly StoredFile[]): Pick<Candidate, 'changed' | 'changesLeftOut'> {
  const sides = files.filter(({ part }) => part === 'starter/' || part === 'solution/');
  if (new Set(sides.map(({ part }) => part)).size < 2) return { changed: [], changesLeftOut: 0 };
  const differing = sides.filter(({ isShared }) => !isShared);
  const pairs = [...Map.groupBy(differing, ({ path, part }) => path.slice(part.length)).values()];
  let room = CHANGES.characters;
  const changed = pairs
    .slice(0, CHANGES.files)
    .flat()
    .map(({ path, part, content }) => {
      const isCut = content.length > room / 2;
      if (!isCut) room -= content.length;
      return { path, part, isCut, text: isCut ? undefined : decodeText(content)?.replace(/\n$/, '') };
    });
  return { changed, changesLeftOut: Math.max(0, pairs.length - CHANGES.files) };
}

export function isWithheld({ manifest }: Site, { candidate_digest: digest }: AttemptRow): boolean {
  return (
    digest !== null && (manifest.withheld.includes('candidates') || !!manifest.withheld_candidates?.includes(digest))
  );
}

function findPart(path: string): (typeof PARTS)[number] {
  return PARTS.find((part) => (part.endsWith('/') ? path.startsWith(part) : path === part)) ?? '';
}

/** A place as a link within the attempt's page. It leads to the file when the line is not shown, or else nowhere. */
export function linkTo({ file, line, end_line }: Location, files: CandidateFile[]): { href?: string; label: string } {
  const shown = files.find(({ path }) => path === file);
  const lines = line ? `:${line}${end_line && end_line > line ? `-${end_line}` : ''}` : '';
  const isShown = shown && line && line >= shown.firstLine && line < shown.firstLine + shown.lines;
  return { href: shown && `#${shown.anchor}${isShown ? `-${line}` : ''}`, label: file + lines };
}
