import { basename, dirname, join, relative } from 'node:path';
import { checkTree, isFile } from '@exgen/files';
import { count, ExgenError, listSome } from '@exgen/protocol';
import { accountFor } from './accounted.ts';
import { Course, isCourseTop } from './course/course.ts';
import { isAbove, isAt } from './course/reach.ts';
import type { Description } from './course/schema.ts';
import { COURSE_FILE } from './course/top.ts';
import { type Folder, isZip, openFolder } from './folder.ts';
import type { ImportedExercise, LooseParts } from './format.ts';
import { CLASSROOM, isClassroom } from './formats/classroom/index.ts';
import { LOOSE, readLoose } from './formats/loose/index.ts';
import { type Layout, locateParts, PARTS } from './formats/loose/layout.ts';
import { stemOf } from './formats/loose/names.ts';
import { detectFormat, type Hit, type Place, type Scope, search, searchFiles } from './search.ts';

const SEARCH_DEPTH = 8;

export interface FoundExercise {
  path: string;
  /** What its origins are relative to: `path`, or the folder of the file that holds it. */
  folder: string;
  name: string;
  format: string;
  /** Throws an `input` error for an exercise that cannot be read, or is not supported. */
  read(): Promise<ImportedExercise>;
  /** For loose files: reads them as if the course said this too. */
  readAs?(description: Description): Promise<ImportedExercise>;
}

/** The exercises at a path: one, a folder of them at any depth, a zip file of either, or a file that holds some. */
export async function findExercises(
  path: string,
  parts: LooseParts = {},
  onNote: (note: string) => void = () => {},
): Promise<FoundExercise[]> {
  if (isFile(path) && !isZip(path)) {
    const { place, scope } = await begin(await openFolder(dirname(path)), path);
    const { hits } = await searchFiles(place, scope, [basename(path)]);
    if (hits.length > 0) return toFound(hits, place, scope, parts);
  }
  const opened = await openFolder(path);
  const inner = await unwrap(opened);
  const { place, scope } = await begin(isZip(path) && isCourseTop(inner) ? inner : opened);
  const hits = Object.values(parts).some(Boolean) ? [] : accountFor(await search(place, scope), place);
  if (hits.length > 0) return toFound(onlyExercises(hits, onNote), place, scope, parts);
  const own = { folder: inner, path: join(place.path, relative(place.folder.path, inner.path)), claims: [] };
  const format = await detectFormat(inner, scope);
  const hit: Hit = format?.takesParts ? { kind: 'format', format, ...own } : { kind: 'loose', ...own };
  const found = await toFound([hit], place, scope, parts);
  await found[0]?.read().catch((error) => {
    if (!(error instanceof ExgenError) || Object.values(parts).some(Boolean)) throw error;
    throw new ExgenError(
      'input',
      `${path} contains no exercise in a format that exgen knows, and cannot be read as loose files: ${error.message}`,
    );
  });
  return found;
}

/** The candidate that is the very folder or zip file at `path`, if its format is recognised. No `exgen.yaml` is read. */
export async function exerciseAt(path: string): Promise<FoundExercise | undefined> {
  const place = { folder: await openFolder(path, { isCandidate: true }), path: '.', depth: 1 };
  const scope = { start: path, isCandidate: true, isExcluded: () => false };
  const { hits } = await search(place, scope);
  return hits.length === 1 ? (await toFound(hits, place, scope, {}))[0] : undefined;
}

/** The one exercise at a path, in any format. */
export async function readOneExercise(
  path: string,
  { statement, starter, solution, tests }: LooseParts = {},
): Promise<ImportedExercise> {
  const found = await findExercises(path, { statement, starter, solution, tests });
  const [only] = found;
  if (only && found.length === 1) return only.read();
  const paths = found.map((each) => each.path);
  throw new ExgenError('input', `${path} contains ${paths.length} exercises. Name one of them: ${listSome(paths, 3)}.`);
}

/** A platform's course also has questions that are no programming exercises. Where there is nothing else, they are refused. */
function onlyExercises(hits: readonly Hit[], onNote: (note: string) => void): readonly Hit[] {
  const byReason = Map.groupBy(hits, (hit) =>
    hit.kind === 'format' ? hit.format.whyNoExercise?.(hit.folder) : undefined,
  );
  const exercises = byReason.get(undefined);
  for (const [reason, others] of exercises ? byReason : [])
    if (reason)
      onNote(
        `Left out ${count(others.length, 'question')} ${reason}: ${listSome(
          others.map(({ path }) => path),
          3,
        )}.`,
      );
  return exercises ?? hits;
}

async function begin(folder: Folder, file?: string): Promise<{ place: Place; scope: Scope }> {
  const { course, path = '.' } = (await Course.around(folder)) ?? {};
  // What the user names is checked, although the course excludes it.
  const isNamed = course?.isExcluded(join(path, basename(file ?? '')));
  const isExcluded = (each: string): boolean => !isNamed && !!course?.isExcluded(each);
  return {
    place: { folder, path, depth: SEARCH_DEPTH },
    scope: { course, start: folder.path, isCandidate: false, isExcluded },
  };
}

/** Zipping a folder by hand puts it inside the archive. */
async function unwrap(folder: Folder): Promise<Folder> {
  const [only, ...more] = folder.folders;
  return only && more.length + folder.files.length + folder.links.length === 0
    ? unwrap(await folder.enter(only))
    : folder;
}

function toFound(hits: readonly Hit[], start: Place, scope: Scope, parts: LooseParts): Promise<FoundExercise[]> {
  const finish = (hit: Hit, imported: ImportedExercise): ImportedExercise => {
    checkTree(imported.bundle);
    imported.rules = scope.course?.rulesFor(hit.path);
    if (
      hit.kind === 'format' &&
      hit.folder.files.includes(COURSE_FILE) &&
      !isCourseTop(hit.folder) &&
      !scope.isCandidate
    )
      imported.notes.push(`The ${COURSE_FILE} in a bundle is not read. Put it in a folder above.`);
    return imported;
  };
  const found = hits.map(async (hit): Promise<FoundExercise> => {
    const { name, format, read } = await readerOf(hit, scope, parts);
    const path = hit.path === start.path ? start.folder.path : join(start.folder.path, relative(start.path, hit.path));
    const readAs = async (description: Description): Promise<ImportedExercise> => finish(hit, await read(description));
    return {
      path,
      folder: hit.folder.path,
      name,
      format,
      read: () => readAs({}),
      ...(hit.kind === 'loose' && { readAs }),
    };
  });
  return Promise.all(found);
}

async function readerOf(
  hit: Hit,
  scope: Scope,
  parts: LooseParts,
): Promise<{ name: string; format: string; read(more: Description): Promise<ImportedExercise> }> {
  const { folder } = hit;
  if (hit.kind === 'in-file') return { name: hit.exercise.name, format: hit.format, read: () => hit.exercise.read() };
  if (hit.kind === 'unreadable')
    return {
      name: basename(hit.name),
      format: hit.format,
      read: () => Promise.reject(new ExgenError('input', hit.message)),
    };
  const file = hit.kind === 'loose' ? hit.file : undefined;
  const [name, home] = file ? [stemOf(file), dirname(hit.path)] : [folder.name, hit.path];
  const described: Description = scope.course?.describe(hit.path, home, name) ?? {};
  if (hit.kind === 'format')
    return {
      name,
      format: hit.format.name,
      read: () => hit.format.read(folder, { ...asFlags(described), ...defined(parts) }),
    };
  const isForeign = (path: string): boolean =>
    scope.isExcluded(join(home, path)) || (!!hit.only && !isAbove(path) && !hit.only.some((own) => isAt(path, own)));
  const format = (await isClassroom(folder)) ? CLASSROOM : LOOSE;
  // Classroom shows the README, whatever other texts there are.
  const readme = format === CLASSROOM && !file ? folder.files.filter((each) => /^readme\.md$/i.test(each)) : [];
  if (readme.length > 0) described.statement ??= readme;
  const read = async (more: Description): Promise<ImportedExercise> => {
    const layout: Layout = { ...described, ...more, ...(await locateParts(folder, parts)) };
    return readLoose(folder, { ...layout, file, isForeign, isCandidate: scope.isCandidate });
  };
  return { name, format, read };
}

/** The parts that are one path each, which is how a platform's reader takes them. */
function asFlags(described: Description): LooseParts {
  const paths = PARTS.map((part) => [part, described[part]] as const);
  return Object.fromEntries(
    paths.flatMap(([part, source]) => (Array.isArray(source) && source.length === 1 ? [[part, source[0]]] : [])),
  );
}

function defined(parts: LooseParts): LooseParts {
  return Object.fromEntries(Object.entries(parts).filter(([, path]) => path !== undefined));
}
