import { basename, dirname, join, relative } from 'node:path';
import type { Tree } from '@exgen/files';
import { sourceText } from '../../format.ts';
import type { Passage } from '../../origins.ts';
import { stemOf } from './names.ts';

/** A file on its way into a part. */
export interface Piece {
  /** Where it lies, from the exercise's folder. */
  real: string;
  /** Where it goes. While the parts are put together, it may start with `..`. */
  path: string;
  /** The file or folder that was taken, and that has it. */
  entry: string;
  content: Uint8Array;
  branch?: string;
  /** In place of `content`, for a file that exgen has cut or joined. */
  passages?: Passage[];
}

/** What an exercise takes from the folders above it. */
export interface Inherited {
  /** They take the place of the exercise's own files at the same paths. */
  setUp: Piece[];
  /** Code that the programs are built with. */
  support: Piece[];
}

/** The files of the file or folder `entry`, with their paths within it. */
export function toPieces(tree: Tree, entry: string, branch?: string): Piece[] {
  return [...tree].map(([real, content]) => ({
    real,
    path: real === entry ? basename(real) : relative(join('/a'.repeat(40), entry), join('/a'.repeat(40), real)),
    entry,
    content,
    branch,
  }));
}

const texts = new WeakMap<Uint8Array, string>();

export function textIn({ real, content, passages }: Piece): string {
  if (passages) return passages.map(({ text }) => text).join('\n');
  return texts.getOrInsertComputed(content, () => sourceText(new Map([[real, content]]), real));
}

/** A file on another branch is named as git names it. */
export function originOf({ real, branch }: Piece): string {
  return branch ? `${branch}:${real}` : real;
}

/** What was taken, for a message. */
export function entriesOf(pieces: readonly Piece[]): string[] {
  const name = ({ real, entry, branch }: Piece): string =>
    `${entry === '.' ? real : entry}${branch ? ` on the branch ${branch}` : ''}`;
  return [...new Set(pieces.map(name))];
}

/** Of `others`, those that `pieces` name, and those that these name in turn. */
export function mentionedBy(pieces: readonly Piece[], others: readonly Piece[]): Piece[] {
  const words = new Set(pieces.flatMap((piece) => textIn(piece).match(/[\w-]+/g) ?? []));
  const nameOf = ({ path }: Piece): string =>
    /^(__init__|index)$/.test(stemOf(path)) ? basename(dirname(path)) : stemOf(path);
  const named = others.filter((piece) => words.has(nameOf(piece)));
  return named.length === 0 ? [] : [...named, ...mentionedBy(named, without(others, named))];
}

export function without(pieces: readonly Piece[], ...taken: (readonly Piece[])[]): Piece[] {
  const origins = new Set(taken.flat().map(originOf));
  return pieces.filter((piece) => !origins.has(originOf(piece)));
}

/** Of those that go to one path, the first. */
export function firstAtEachPath(pieces: readonly Piece[]): Piece[] {
  return [...Map.groupBy(pieces, ({ path }) => path).values()].flatMap((same) => same.slice(0, 1));
}
