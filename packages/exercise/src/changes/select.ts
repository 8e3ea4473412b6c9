import { existsSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, resolve } from 'node:path';
import { isFolder, isInside, realPath } from '@exgen/files';
import { ExgenError } from '@exgen/protocol';
import { refuseLinkOut } from '../course/links.ts';
import { listFiles } from '../course/reach.ts';
import { boundsOf, COURSE_FILE, foldersAbove } from '../course/top.ts';
import { exerciseAt, type FoundExercise, findExercises } from '../find.ts';
import { isZip, openFolder } from '../folder.ts';
import type { LooseParts } from '../format.ts';
import { FILE_FORMATS } from '../formats/list.ts';
import { LOOSE } from '../formats/loose/index.ts';
import { looksLikeTest } from '../formats/loose/names.ts';
import { affectedBy, ownPath } from './affected.ts';
import { changedSince, isKnownToGit, nearestFolder } from './history.ts';

/** The exercises at the paths, and those that use the files among them, each once. With `since`, only changed ones. */
export async function selectExercises(
  paths: readonly string[],
  parts: LooseParts,
  since?: string,
  onNote?: (note: string) => void,
): Promise<FoundExercise[]> {
  const found: FoundExercise[] = [];
  const filesByCourse = new Map<string, string[]>();
  for (const path of paths) {
    refuseLinkOut(dirname(path));
    const own = await exercisesAt(path, parts, onNote);
    if (own) found.push(...own);
    else filesByCourse.getOrInsert(await courseOf(path), []).push(path);
  }
  for (const [course, files] of filesByCourse) found.push(...(await affectedBy(files, await exercisesOf(course))));
  const distinct = [...Map.groupBy(found, ({ path }) => resolve(path)).values()].flatMap((same) => same.slice(0, 1));
  if (since === undefined) return distinct;
  const places = new Set(paths.map((path) => boundsOf(nearestFolder(path)).top));
  const changes = [...places].map((place) => changedSince(since, place));
  return affectedBy(
    changes.flatMap(({ files }) => files),
    distinct,
    (ref) => changes.flatMap(({ onBranch }) => onBranch(ref)),
  );
}

/** Undefined for a changed file, which is no exercise itself. A path that was never there is a typing error. */
async function exercisesAt(
  path: string,
  parts: LooseParts,
  onNote?: (note: string) => void,
): Promise<FoundExercise[] | undefined> {
  if (isFolder(path) || Object.values(parts).some(Boolean)) return findExercises(path, parts, onNote);
  if (!existsSync(path)) return isKnownToGit(path) ? undefined : findExercises(path, parts);
  const mayHoldSome = isZip(path) || FILE_FORMATS.some(({ extension }) => path.toLowerCase().endsWith(extension));
  // The course decides about its own files: one may be excluded, or a part of an exercise.
  if (!mayHoldSome || isKnownToGit(path)) return undefined;
  return isZip(path) ? findExercises(path, parts) : findExercises(path, parts).catch(unlessBug);
}

/** The folder in which to look for the exercises that use a file, as the user would name it. */
async function courseOf(file: string): Promise<string> {
  const { top } = boundsOf(nearestFolder(dirname(file)));
  const isMarked = [COURSE_FILE, '.git'].some((name) => existsSync(join(top, name)));
  const course = isMarked ? top : ((await enclosingExercise(top)) ?? top);
  return isAbsolute(file) ? course : relative(realPath('.'), course) || '.';
}

/** A part of an exercise can look like loose files, and so can a folder of several. */
async function enclosingExercise(folder: string): Promise<string | undefined> {
  const around: FoundExercise[] = [];
  for (const each of [folder, ...foldersAbove(folder)]) {
    const exercise = await exerciseAt(each).catch(() => undefined);
    if (exercise && isInside(ownPath(exercise), folder)) around.push(exercise);
  }
  return (around.findLast(({ format }) => format !== LOOSE) ?? around[0])?.path;
}

/** A repository may have no exercise yet. A mistake in its `exgen.yaml` must show, and so must tests that cannot be read. */
async function exercisesOf(course: string): Promise<FoundExercise[]> {
  if (existsSync(join(course, COURSE_FILE))) return findExercises(course);
  return findExercises(course).catch(async (error) => {
    unlessBug(error);
    return (await listFiles(await openFolder(course))).some(looksLikeTest) ? Promise.reject(error) : [];
  });
}

function unlessBug(error: unknown): undefined {
  if (!(error instanceof ExgenError)) throw error;
}
