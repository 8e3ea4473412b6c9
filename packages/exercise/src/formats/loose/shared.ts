import { basename, dirname, extname, join } from 'node:path';
import { ExgenError } from '@exgen/protocol';
import { ancestorsOf, filesAt, folderAt, isAbove, isAt, listFiles, matchPaths } from '../../course/reach.ts';
import type { Folder } from '../../folder.ts';
import { isLeftOut } from './inventory.ts';
import {
  isDocumentation,
  isMakefile,
  isSetUp,
  isSource,
  looksLikeTest,
  readName,
  SHARED_FOLDER,
  stemOf,
} from './names.ts';
import { type Piece, textIn, toPieces } from './piece.ts';
import { pythonModules, quotedWords, relativePaths } from './references.ts';

const ENDINGS = ['', '.js', '.cjs', '.mjs', '.ts', '.json'];

/** A file or folder of the course, from the exercise's folder, and where it must go. */
interface Wanted {
  real: string;
  path: string;
}

export interface SharedSearch {
  folder: Folder;
  /** Folders whose files are found by their bare names. */
  libraries: readonly string[];
  /** All that the exercise has so far. */
  present: readonly Piece[];
}

/** The files of the course that `pieces` load and the exercise lacks, and those that these load in turn. */
export async function findShared(pieces: readonly Piece[], search: SharedSearch): Promise<Piece[]> {
  const found: Piece[] = [];
  for (const piece of pieces.filter(({ path }) => isSource(path) || isSetUp(path) || path === 'package.json'))
    for (const choices of await wantedBy(piece, { ...search, present: [...search.present, ...found] })) {
      const files = await readFirst(search.folder, choices);
      found.push(...files.filter(({ path }) => ![...search.present, ...found].some((each) => each.path === path)));
    }
  return found.length === 0
    ? []
    : [...found, ...(await findShared(found, { ...search, present: [...search.present, ...found] }))];
}

/** Those with a name such as `common`, at any level of the course. */
export function usualLibraries(folder: Folder): string[] {
  return ancestorsOf(folder).flatMap(({ folder: { folders }, up, down }) =>
    folders
      .filter((name) => down.length > 0 && name !== down[0] && SHARED_FOLDER.test(name))
      .map((name) => join(up, name)),
  );
}

/** For each thing that a file names, the places where it may lie. */
async function wantedBy(piece: Piece, search: SharedSearch): Promise<Wanted[][]> {
  const has = (path: string): boolean => search.present.some((each) => isAt(path, each.path));
  const fromHere = (path: string): Wanted => ({
    real: join(dirname(piece.real), path),
    path: join(dirname(piece.path), path),
  });
  // A compiler finds a bare header in any folder of the exercise.
  const isFound = (path: string): boolean => search.present.some((each) => basename(each.path) === path);
  const relative = relativePaths(piece)
    .filter((path) => !isFound(path))
    .map((path) =>
      piece.path.endsWith('.py')
        ? [fromHere(path), { real: join(path), path: join(path) }]
        : ENDINGS.map((ending) => fromHere(path + ending)),
    );
  const byName = { '.py': wantedByPython, '.java': wantedByJava }[extname(piece.path)] ?? wantedByC;
  const isBuilt = isMakefile(piece.path) || /\.(c|h|cc|cpp|hpp)$/.test(piece.path);
  const withSources = (choices: Wanted[]): Wanted[][] =>
    isBuilt
      ? [
          choices,
          choices.map(({ real, path }) => ({ real: real.replace(/\.h$/, '.c'), path: path.replace(/\.h$/, '.c') })),
        ]
      : [choices];
  return [...relative, ...(await byName(piece, search))]
    .filter((choices) => !choices.some(({ path }) => has(path)))
    .flatMap(withSources);
}

function wantedByPython(piece: Piece, { folder, libraries, present }: SharedSearch): Wanted[][] {
  const own = new Set(present.flatMap(({ path }) => [...path.split('/'), stemOf(path)]));
  const ancestors = ancestorsOf(folder).map(({ up }) => up);
  const roots = [...new Set([dirname(piece.real), ...ancestors, ...libraries])];
  const modules = pythonModules(piece).flatMap((module) => {
    const isRelative = module.startsWith('.');
    if (!isRelative && !module.includes('/') && own.has(module)) return [];
    // A package is imported through the __init__.py of each folder on the way.
    const names = [
      [`${module}.py`, join(module, '__init__.py')],
      ...(module.includes('/') ? [[join(dirname(module), '__init__.py')]] : []),
    ];
    const [from, to] = isRelative ? [[dirname(piece.real)], dirname(piece.path)] : [roots, '.'];
    return names.map((files) =>
      from.flatMap((root) => files.map((file) => ({ real: join(root, file), path: join(to, file) }))),
    );
  });
  // A path that starts from the file's own place needs the course's layout around it. Others start where tests run.
  const startsHere = textIn(piece).includes('__file__');
  const data = quotedWords(piece)
    .filter((word) => /^\w/.test(word) && !own.has(word) && !isSource(word) && (startsHere || /\.\w+$/.test(word)))
    .filter((word) => !readName(word.split('/')[0] ?? '').isSure)
    .map((word) => {
      const around = ancestors.map((up) => ({ real: join(up, word), path: startsHere ? join(up, word) : word }));
      return [{ real: join(dirname(piece.real), word), path: join(dirname(piece.path), word) }, ...around];
    });
  return [...modules, ...data];
}

async function wantedByJava(piece: Piece, search: SharedSearch): Promise<Wanted[][]> {
  const words = new Set(textIn(piece).match(/\b[A-Z]\w*/g));
  return (await libraryFiles(piece, search))
    .filter(({ real }) => real.endsWith('.java') && words.has(stemOf(real)))
    .map((file) => [file]);
}

async function wantedByC(piece: Piece, search: SharedSearch): Promise<Wanted[][]> {
  const headers = [...textIn(piece).matchAll(/#\s*include\s+["<]([^">.][^">]*)/g)].map(([, name = '']) => name);
  const files = headers.length > 0 ? await libraryFiles(piece, search) : [];
  return headers.map((path) =>
    files.filter(({ real }) => real.endsWith(`/${path}`)).map(({ real }) => ({ real, path })),
  );
}

/** Those beside the piece and in the libraries, but for what the exercise has under the same name. */
async function libraryFiles(piece: Piece, { folder, libraries, present }: SharedSearch): Promise<Wanted[]> {
  const paths = await matchPaths(folder, join(dirname(piece.real), '*.*'));
  for (const library of libraries) {
    const inner = await folderAt(folder, library);
    if (inner) paths.push(...(await listFiles(inner)).map((path) => join(library, path)));
  }
  const names = new Set(present.flatMap(({ path, real }) => [basename(path), basename(real)]));
  return paths
    .filter((real) => !names.has(basename(real)))
    .map((real) => ({ real, path: join('shared', basename(real)) }));
}

/** Never the exercise itself, another one's tests, or a hidden file. */
async function readFirst(folder: Folder, choices: readonly Wanted[]): Promise<Piece[]> {
  const homes = ancestorsOf(folder).flatMap(({ up, down }) => down.map((_, at) => join(up, ...down.slice(0, at + 1))));
  for (const { real, path } of choices) {
    if (homes.includes(real) || /^[./]*$/.test(real) || isLeftOut(real.replace(/^(\.\.\/)+/, ''))) continue;
    const files = await filesAt(folder, real).catch((error) =>
      error instanceof ExgenError && isAbove(real) ? new Map() : Promise.reject(error),
    );
    const pieces = toPieces(files, real).map((piece) => ({
      ...piece,
      path: piece.real === real ? path : join(path, piece.path),
    }));
    const kept = pieces.filter(
      (piece) =>
        !(looksLikeTest(piece.path) && piece.real !== real) &&
        !isDocumentation(piece.path) &&
        !(
          isAbove(real) &&
          isSource(piece.path) &&
          /^\/(examples?|extras|tests?)\//.test(piece.real.slice(real.length))
        ) &&
        !isLeftOut(basename(piece.path)),
    );
    if (kept.length > 0) return kept;
  }
  return [];
}
