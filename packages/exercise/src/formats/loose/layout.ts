import { dirname, join, relative, resolve } from 'node:path';
import { ExgenError } from '@exgen/protocol';
import { filesAt, isAt, matchPaths } from '../../course/reach.ts';
import type { Description, Source } from '../../course/schema.ts';
import type { Folder } from '../../folder.ts';
import type { LooseParts } from '../../format.ts';
import { namedBranch } from '../classroom/branches.ts';
import { filesOnBranch } from '../classroom/repository.ts';
import { type PartName, readName, stemOf } from './names.ts';
import { type Piece, toPieces, without } from './piece.ts';

export const PARTS = ['statement', 'starter', 'solution', 'tests'] as const;

/** What is known of an exercise before anything is guessed. Paths are from its folder. */
export interface Layout extends Description {
  /** The exercise is this file of the folder. */
  file?: string;
  /** What belongs to other exercises, or is excluded. */
  isForeign?(path: string): boolean;
  /** A system delivered it, so a part that is not there is its own fault, for the checks to report. */
  isCandidate?: boolean;
}

/** A part may be named from within the folder, or from where the user stands. */
export async function locateParts(folder: Folder, parts: LooseParts): Promise<Description> {
  const located: Description = {};
  for (const part of PARTS) {
    const path = parts[part];
    if (path === undefined) continue;
    const choices = [path, relative(resolve(folder.path), resolve(path)) || '.'];
    const matches = await Promise.all(choices.map((each) => matchPaths(folder, each)));
    const found = choices.find((_, at) => matches[at]?.length);
    if (!found && path !== 'none')
      throw new ExgenError(
        'input',
        `--${part} names ${path}, which is not a file or folder in ${folder.path} or its course.`,
      );
    located[part] = found ? [found] : 'none';
  }
  return located;
}

/** The files of a part that the user has named. */
export async function readGiven(folder: Folder, part: PartName, source: Source): Promise<Piece[]> {
  if (source === 'none' && (part === 'statement' || part === 'starter')) return [];
  const isLocal = typeof source === 'string' || Array.isArray(source);
  const patterns = [isLocal ? source : (source.path ?? '.')].flat().map((each) => each.replace(/(?<=.)\/$/, ''));
  const pieces: Piece[] = [];
  for (const pattern of patterns)
    pieces.push(...(isLocal ? await readMatches(folder, pattern) : readOnBranch(folder, source.branch, pattern)));
  if (pieces.length > 0) return part === 'tests' ? withAddedTests(folder, pieces) : pieces;
  const where = isLocal ? 'in the course' : `on the branch ${source.branch}`;
  throw new ExgenError(
    'input',
    `Nothing ${where} matches ${patterns.join(' or ')}, which is named as the ${part}. Correct "${part}" in exgen.yaml, or exclude this folder there.`,
  );
}

export async function readMatches(folder: Folder, pattern: string): Promise<Piece[]> {
  const pieces: Piece[] = [];
  for (const path of await matchPaths(folder, pattern))
    pieces.push(...toPieces(await filesAt(folder, path), pattern.includes('**') ? fixedStart(pattern) : path));
  return pieces;
}

/** A course that names its tests file by file does not name those that `strengthen` has put beside them. */
async function withAddedTests(folder: Folder, tests: Piece[]): Promise<Piece[]> {
  const added: Piece[] = [];
  const files = tests.filter(({ entry, real, branch }) => entry === real && !branch);
  for (const [home, own] of Map.groupBy(files, ({ real }) => dirname(real))) {
    const keys = ['', ...own.map(({ real }) => readName(stemOf(real)).key)];
    const beside = await readMatches(folder, join(home, '*[sS]trengthened*'));
    added.push(...beside.filter(({ real }) => keys.includes(readName(stemOf(real)).key)));
  }
  return [...tests, ...without(added, tests)];
}

function readOnBranch(folder: Folder, branch: string, pattern: string): Piece[] {
  const start = fixedStart(pattern);
  const files = [...filesOnBranch(folder, namedBranch(folder, branch).ref, start)];
  const matching = files.filter(([path]) => isAt(pattern, path) || new Bun.Glob(pattern).match(path));
  return toPieces(new Map(matching), start, branch);
}

/** The part of a glob before its first wildcard. */
function fixedStart(pattern: string): string {
  return /[*?{[]/.test(pattern) ? fixedStart(dirname(pattern)) : pattern;
}
