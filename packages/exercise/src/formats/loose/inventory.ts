import { basename, dirname, join } from 'node:path';
import { filesAt, isAbove } from '../../course/reach.ts';
import { COURSE_FILE } from '../../course/top.ts';
import type { Folder } from '../../folder.ts';
import { findCounterparts } from './counterparts.ts';
import { type Layout, PARTS, readGiven } from './layout.ts';
import { FOREIGN_FOLDER, isOfTests, isProgram, type PartName, readName } from './names.ts';
import { isNamesake } from './pairs.ts';
import { type Piece, toPieces, without } from './piece.ts';

const HIDDEN_SETTINGS = /^\.(babelrc|swcrc|pytest\.)/;

/** The files of an exercise by where they lie. Each place may still hold tests, a statement and build files. */
export type Inventory = Record<PartName | 'inPlace', Piece[]>;

export async function takeInventory(folder: Folder, layout: Layout): Promise<Inventory> {
  const isKept = ({ real, path, entry }: Piece): boolean =>
    (!layout.isForeign?.(real) || (entry !== '.' && layout.isForeign(entry))) && !isLeftOut(path);
  const own = toPieces(await filesAt(folder, layout.file ?? '.'), '.').filter(isKept);
  const given: Partial<Inventory> = {};
  for (const part of PARTS) {
    const source = layout[part];
    if (source !== undefined && !isInPlace(source))
      given[part] = (await readGiven(folder, part, source)).filter(isKept);
  }
  const free = without(own, ...Object.values(given));
  const guessed = sortByFolder(free, Object.values(given).flat());
  for (const { part, path } of await findCounterparts(folder, layout.file)) {
    if (layout[part] !== undefined) continue;
    const hasOwn = guessed[part].some(({ real }) => isProgram(real) && !isAbove(real));
    const pieces = without(toPieces(await filesAt(folder, path), path).filter(isKept), ...Object.values(given));
    const wanted = pieces.filter((piece) => !hasOwn || isOfTests(piece.path));
    guessed[part].push(...wanted.map((piece) => (part === 'tests' ? piece : withoutPartFolder(piece))));
  }
  const narrower = (part: PartName): Piece[] =>
    PARTS.flatMap((other) => (other === part ? [] : (given[other] ?? []))).filter(({ entry }) =>
      given[part]?.every((piece) => piece.entry !== entry && !piece.entry.startsWith(`${entry}/`)),
    );
  for (const part of PARTS) if (layout[part] !== undefined) guessed[part] = without(given[part] ?? [], narrower(part));
  return guessed;
}

/** The part is the exercise's folder itself. */
export function isInPlace(source: Layout['solution']): boolean {
  return Array.isArray(source) && source.length === 1 && join(source[0] as string, '.') === '.';
}

/** Hidden files, unless they are a part, and other people's programs. */
export function isLeftOut(path: string): boolean {
  const names = path.split('/');
  const isOutOfSight = (name: string, at: number): boolean =>
    name.startsWith('.') &&
    !HIDDEN_SETTINGS.test(name) &&
    !(name === '.github'
      ? isOfTests(path) && names[at + 1] !== 'workflows'
      : at < names.length - 1 && readName(name).part);
  const [top = ''] = names;
  const isOthers = FOREIGN_FOLDER.test(top) && /^(submission|mutant)/i.test(top);
  return path === COURSE_FILE || names.some(isOutOfSight) || (names.length > 1 && isOthers);
}

/** A folder is a part if its name leaves no doubt, or if it has another version of a file that lies elsewhere. */
export function partFolderOf(
  path: string,
  all: readonly string[],
): { part: 'starter' | 'solution'; entry: string } | undefined {
  const names = dirname(path).split('/');
  for (const [at, name] of names.entries()) {
    const { part, isSure, key } = readName(name);
    if (part !== 'starter' && part !== 'solution') continue;
    const entry = names.slice(0, at + 1).join('/');
    const { true: inside = [], false: outside = [] } = Object.groupBy(
      all.filter(isProgram),
      (each) => `${each.startsWith(`${entry}/`)}`,
    );
    const isPlain =
      at === 0 && (isSure || (key === '' && /^(reference|answer|template|stub)$/i.test(name) && inside.length > 0));
    // src/model is a package, if its twin is solution/model or lies with the solution.
    const isOtherSide = (other: string): boolean =>
      !dirname(other)
        .split('/')
        .some((each) => each === name || (readName(each).part === part && readName(each).isSure && !isSure));
    const hasTwin = (): boolean =>
      inside.some((one) => outside.some((other) => isNamesake({ path: one }, { path: other }) && isOtherSide(other)));
    if (isPlain || ((isSure || key === '') && hasTwin())) return { part, entry };
  }
  return undefined;
}

function sortByFolder(pieces: readonly Piece[], others: readonly Piece[]): Inventory {
  const inventory: Inventory = { statement: [], starter: [], solution: [], tests: [], inPlace: [] };
  const all = [...pieces, ...others].map(({ real }) => real);
  const known = new Map<string, ReturnType<typeof partFolderOf>>();
  for (const piece of pieces) {
    const found = known.getOrInsertComputed(dirname(piece.real), () => partFolderOf(piece.real, all));
    if (!found) inventory.inPlace.push(piece);
    else {
      const path = join(dirname(found.entry), piece.real.slice(found.entry.length));
      inventory[found.part].push({ ...piece, entry: found.entry, path });
    }
  }
  return inventory;
}

/** `private/lab1/solution/a.py` is a version of `a.py`. */
function withoutPartFolder(piece: Piece): Piece {
  const [first = '', ...rest] = piece.path.split('/');
  const { part, isSure } = readName(first);
  const isPart = rest.length > 0 && isSure && part !== 'tests' && basename(piece.entry) !== first;
  return isPart ? { ...piece, path: rest.join('/') } : piece;
}
