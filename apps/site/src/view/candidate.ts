import { decodeText, encodeText } from '@exgen/files';
import { type AttemptRow, compareText, type Location } from '@exgen/protocol';
import { readCandidate } from '@exgen/release';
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
  isCut: boolean;
}

export interface Candidate {
  files: CandidateFile[];
  /** The number of files beyond the limits. */
  leftOut: number;
}

/** Empty when there is no candidate, or it is withheld. */
export function openCandidate(site: Site, attempt: AttemptRow, limits: DisplayLimits): Candidate {
  const evaluations = site.evaluationsFor(attempt);
  const extracted = evaluations.find((row) => row.extracted_code)?.extracted_code;
  const tree = attempt.candidate_digest ? readCandidate(site.folder, attempt.candidate_digest) : [];
  const all = [...tree]
    .map(([path, content]) => ({ path, content, part: findPart(path) }))
    .sort((a, b) => PARTS.indexOf(a.part) - PARTS.indexOf(b.part) || compareText(a.path, b.path))
    .map((file) => file as { path: string; content: Uint8Array; part: Part })
    .concat(extracted ? { path: extracted.file, content: encodeText(extracted.text), part: 'extracted' } : []);
  const named = new Set(
    evaluations.flatMap(({ checks }) => checks.flatMap(({ findings }) => (findings ?? []).map(({ file }) => file))),
  );
  // The files that findings name come first, and then the small ones, so that one data file crowds out no program.
  const urgency = ({ path, part }: (typeof all)[number]): number => Number(named.has(path) || part.endsWith('.md'));
  const chosen = all
    .map((file, index) => ({ ...file, index }))
    .sort((a, b) => urgency(b) - urgency(a) || a.content.length - b.content.length)
    .slice(0, limits.files);
  const left = { ...limits };
  const files = chosen.map(({ path, part, content, index }) => {
    const whole = decodeText(content)?.replace(/\n$/, '');
    const lines = whole?.slice(0, left.characters / 2).split('\n', left.lines / 2) ?? [];
    const text = whole === undefined ? undefined : lines.join('\n');
    left.characters -= text?.length ?? 0;
    left.lines -= lines.length;
    const anchor = `f${index + 1}`;
    return { index, path, part, anchor, bytes: content.length, text, lines: lines.length, isCut: text !== whole };
  });
  return { files: files.sort((a, b) => a.index - b.index), leftOut: all.length - files.length };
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
  return { href: shown && `#${shown.anchor}${line && line <= shown.lines ? `-${line}` : ''}`, label: file + lines };
}
