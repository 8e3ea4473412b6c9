import { realpathSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { isInside } from '@exgen/files';
import { ExgenError, messageOf } from '@exgen/protocol';
import { type Course, isCourseTop } from './course/course.ts';
import { isAt, listFiles, matchPaths, tryToEnter } from './course/reach.ts';
import { branches, type Folder } from './folder.ts';
import type { ExerciseFormat, ExerciseInFile } from './format.ts';
import { isSurelyBundle } from './formats/bundle/index.ts';
import { FILE_FORMATS, FORMATS } from './formats/list.ts';
import { type Counterpart, findCounterparts } from './formats/loose/counterparts.ts';
import { PARTS } from './formats/loose/layout.ts';
import { CODE_FOLDER, FOREIGN_FOLDER, statementRank, stemOf } from './formats/loose/names.ts';
import {
  COLLECTION,
  fileExercises,
  isBesideThePoint,
  isWithinProject,
  partAmong,
  readSigns,
  type Signs,
} from './formats/loose/signs.ts';

/** Something that is an exercise, or looks like one. Paths are from the top of the course, or from where the search began. */
export type Hit = { folder: Folder; path: string; claims: string[] } & (
  | { kind: 'format'; format: ExerciseFormat }
  | { kind: 'in-file'; format: string; file: string; exercise: ExerciseInFile }
  | { kind: 'unreadable'; format: string; name: string; message: string }
  /** Without `signs`, the course lists it. With `only`, the folder's other files are not its own. */
  | { kind: 'loose'; file?: string; signs?: Signs; only?: string[] }
);

export interface Place {
  folder: Folder;
  path: string;
  depth: number;
  /** The part that the folder is, and the one that it is or lies in. */
  part?: string;
  within?: string;
}

export interface Scope {
  course?: Course;
  /** The folder that was named. */
  start: string;
  isCandidate: boolean;
  isExcluded(path: string): boolean;
}

export interface Searched {
  hits: Hit[];
  /** Folders with a statement and code only. They count beside exercises. */
  faint: Hit[];
  /** The files that belong to no hit. */
  rest: string[];
}

/** From the bottom up: a folder is an exercise if it has the signs of one after those within it have taken theirs. */
export async function search(place: Place, scope: Scope): Promise<Searched> {
  const { folder, path } = place;
  const format = await detectFormat(folder, scope);
  if (format) {
    const claims = format.partsBeside?.(folder).map((each) => join(path, each)) ?? [];
    return { hits: [{ kind: 'format', format, folder, path, claims }], faint: [], rest: [] };
  }
  if (scope.course?.isListed(path)) return { hits: [await listed(place, scope)], faint: [], rest: [] };
  const results = [await searchFiles(place, scope)];
  const copies = FILE_FORMATS.flatMap((each) => each.copiesIn?.(folder) ?? []);
  for (const name of [...branches(folder), ...folder.folders.filter((each) => each.startsWith('.'))])
    if (!scope.isExcluded(join(path, name)) && !copies.includes(name))
      results.push(await searchInner(place, name, scope));
  const all = results.flatMap(({ hits }) => hits);
  const claims = all.flatMap((hit) => hit.claims);
  const isClaimed = (own: string): boolean => claims.some((claim) => isAt(claim, own));
  const inner = {
    hits: all.filter((hit) => hit.kind !== 'loose' || !isClaimed(hit.path)),
    faint: results.flatMap(({ faint }) => faint),
    rest: results.flatMap(({ rest }) => rest).filter((own) => !isClaimed(own)),
  };
  return place.part ? inner : decide(place, inner, scope);
}

async function searchFile(folder: Folder, file: string, path: string): Promise<Hit[]> {
  for (const each of FILE_FORMATS) {
    const { name: format, extension } = each;
    if (!file.toLowerCase().endsWith(extension)) continue;
    try {
      const listed = await each.list(folder, file);
      if (listed.length === 0) continue;
      const pathOf = ({ name }: ExerciseInFile): string => (listed.length > 1 ? `${path}#${name}` : path);
      return listed.map((exercise) => ({
        kind: 'in-file',
        format,
        folder,
        file,
        exercise,
        path: pathOf(exercise),
        claims: [],
      }));
    } catch (error) {
      if (!(error instanceof ExgenError)) throw error;
      return [{ kind: 'unreadable', format, folder, name: file, message: error.message, path, claims: [] }];
    }
  }
  return [];
}

export async function detectFormat(folder: Folder, { isCandidate }: Scope): Promise<ExerciseFormat | undefined> {
  for (const format of FORMATS)
    if (format.id === 'bundle' && !isCandidate ? isSurelyBundle(folder) : await format.detect(folder)) return format;
  return undefined;
}

export async function searchFiles(
  { folder, path, within }: Place,
  scope: Scope,
  names = folder.files,
): Promise<Searched> {
  const files = names.filter((file) => !scope.isExcluded(join(path, file)));
  const mayGuess = !scope.isCandidate && (!within || within === 'starter');
  const guessed = mayGuess ? await fileExercises(folder) : [];
  const searched: Searched = { hits: [], faint: [], rest: [] };
  for (const file of files) {
    const own = join(path, file);
    const hits = await searchFile(folder, file, own);
    if (hits.length === 0 && (scope.course?.isListed(own) || guessed.some((each) => each.file === file)))
      hits.push(await listed({ folder, path: own, depth: 0 }, scope, file));
    searched.hits.push(...hits.filter((hit) => !scope.isExcluded(hit.path)));
    if (hits.length === 0) searched.rest.push(own);
  }
  return searched;
}

async function searchInner(place: Place, name: string, scope: Scope): Promise<Searched> {
  const { folder, depth, within } = place;
  const path = join(place.path, name);
  const isListed = scope.course?.listsWithin(path);
  if (FOREIGN_FOLDER.test(name) && !isListed && !(await holdsWholeExercises(folder, name)))
    return { hits: [], faint: [], rest: [] };
  try {
    const inner = await folder.enter(name);
    if (inner.files.includes('pyvenv.cfg')) return { hits: [], faint: [], rest: [] };
    if (isAlias(folder, name, scope) && !partAmong(name, { folders: [], files: [] }))
      return { hits: [], faint: [], rest: [] };
    if ((depth <= 0 || name.startsWith('.') || isAlias(folder, name, scope)) && !isListed)
      return { hits: [], faint: [], rest: (await listFiles(inner)).map((each) => join(path, each)) };
    if (!scope.isCandidate && isCourseTop(inner))
      throw new ExgenError(
        'input',
        'It has an exgen.yaml of its own, which counts only if this folder is named. Check it by itself.',
      );
    const part = isWhole(inner) ? undefined : partAmong(name, folder);
    return await search({ folder: inner, path, depth: depth - 1, part, within: part ?? within }, scope);
  } catch (error) {
    // One bad zip file, or one closed folder, must not hide the exercises beside it.
    const hit: Hit = {
      kind: 'unreadable',
      format: 'unknown',
      folder,
      name,
      message: messageOf(error),
      path,
      claims: [],
    };
    return { hits: [hit], faint: [], rest: [] };
  }
}

async function decide(place: Place, inner: Searched, scope: Scope): Promise<Searched> {
  const { folder, path, within } = place;
  const outside = scope.isCandidate ? [] : await partsOutside(place, scope);
  const isEnclosed = inner.hits.length > 0 && enclosesAll(path, inner.hits);
  const rest = inner.rest.map((each) => relative(path, each));
  const signs = await readSigns(folder, isEnclosed ? await listFiles(folder) : rest, outside);
  const { statement, tests, solution, starter, code } = signs;
  const hit = { kind: 'loose' as const, folder, path, signs, claims: outside.map((each) => join(path, each.path)) };
  const isOneProject =
    isEnclosed && (statement || inner.hits.every((each) => isWithinProject(relative(path, each.path))));
  if (inner.hits.length > 0 && !isOneProject) {
    // An exercise may have another within it, such as a bonus.
    const only = rest.filter((each) => !each.includes('/') || isWithinProject(each));
    const own = await readSigns(folder, only, outside);
    if (!(own.tests && own.solution && own.code) || inner.hits.some(({ kind }) => kind !== 'loose')) return inner;
    const others = inner.rest.filter((each) => !only.includes(relative(path, each)));
    return { ...inner, hits: [{ ...hit, only }, ...inner.hits], rest: others };
  }
  const isStated = statement && (tests || (solution && code));
  const mayBeUnstated =
    !CODE_FOLDER.test(folder.name) && (!within || within === 'starter') && (solution || !isBesideThePoint(folder.name));
  const isUnstated = mayBeUnstated && code && ((tests && (solution || !scope.isCandidate)) || (solution && starter));
  // What lies with the solutions or the tests is claimed by an exercise, and claims nothing.
  if (isStated || isUnstated)
    return { hits: [within && within !== 'starter' ? { ...hit, claims: [] } : hit], faint: [], rest: [] };
  return statement && code && !within && !isBesideThePoint(folder.name)
    ? { ...inner, faint: [...inner.faint, hit] }
    : inner;
}

/** Whether the hits may be the packages of one exercise: none has a statement, and no two are numbered or solved apart. */
function enclosesAll(path: string, hits: readonly Hit[]): boolean {
  const isUnstated = (hit: Hit): boolean => hit.kind === 'loose' && hit.signs?.statement === false;
  const isApart = (hit: Hit): boolean =>
    /\d/.test(basename(hit.path)) ||
    !isWithinProject(relative(path, hit.path)) ||
    (hit.kind === 'loose' && !!hit.signs?.solution && hit.claims.length === 0);
  const isNumberedExercise = (hit: Hit): boolean =>
    COLLECTION.test(dirname(relative(path, hit.path))) && /\d/.test(basename(hit.path));
  return hits.every(isUnstated) && !hits.some(isNumberedExercise) && hits.filter(isApart).length < 2;
}

async function listed(place: Place, scope: Scope, file?: string): Promise<Hit> {
  const { folder, path } = place;
  const outside = await partsOutside(place, scope, file);
  return {
    kind: 'loose',
    folder,
    path,
    file,
    claims: outside.map((each) => join(file ? dirname(path) : path, each.path)),
  };
}

/** An exercise may be called `testing` or `templates`. Unlike a part, it has a statement beside a solution's folder. */
function isWhole({ folders, files }: Folder): boolean {
  const hasSolution = folders.some((name) => /^solutions?$/i.test(name));
  return hasSolution && files.some((file) => statementRank(file, '') !== undefined);
}

/** By the exercise's name, or as the course describes them. */
async function partsOutside({ folder, path }: Place, { course }: Scope, file?: string): Promise<Counterpart[]> {
  const name = file ? stemOf(file) : folder.name;
  const described = course?.describe(path, file ? dirname(path) : path, name) ?? {};
  const found = await findCounterparts(folder, file);
  for (const part of PARTS) {
    const source = described[part];
    // A pattern without the name matches for any folder, and so shows nothing.
    const patterns = (Array.isArray(source) ? source : []).filter(
      (each) => (file || each.startsWith('..')) && (each.includes(name) || course?.isListed(path)),
    );
    for (const pattern of patterns)
      found.push(...(await matchPaths(folder, pattern)).map((each) => ({ part, path: each })));
  }
  return found.filter((each) => each.path !== file);
}

/** A folder that is called `submissions` or `mutants` may still be a user's collection of bundles. */
async function holdsWholeExercises(folder: Folder, name: string): Promise<boolean> {
  const inner = await tryToEnter(folder, name);
  return !!inner && (await listFiles(inner, 2)).some((path) => basename(path) === 'exercise.json');
}

/** A link to a folder that the search reaches anyway, or that it is in. */
function isAlias(folder: Folder, name: string, { start }: Scope): boolean {
  if (!folder.links.includes(name)) return false;
  const [target, top] = [realpathSync(join(folder.path, name)), realpathSync(start)];
  return (
    isInside(target, realpathSync(folder.path)) || (isInside(top, target) && !/(^|\/)\./.test(relative(top, target)))
  );
}
