import { basename, dirname, join } from 'node:path';
import { checkTree, isFile } from '@exgen/files';
import { ExgenError, listSome, messageOf } from '@exgen/protocol';
import { branches, type Folder, isZip, openFolder } from './folder.ts';
import type { ExerciseFormat, ImportedExercise, LooseParts } from './format.ts';
import { FILE_FORMATS, FORMATS } from './formats/list.ts';
import { loose } from './formats/loose/index.ts';
import { mayBeLoose } from './formats/loose/roles.ts';

const SEARCH_DEPTH = 8;

export interface FoundExercise {
  path: string;
  /** What its origins are relative to: `path`, or the folder of the file that holds it. */
  folder: string;
  name: string;
  format: string;
  /** Throws an `input` error for an exercise that cannot be read, or is not supported. */
  read(): Promise<ImportedExercise>;
}

/** The exercises at a path: one, a folder of them at any depth, a zip file of either, or a file that holds some. */
export async function findExercises(path: string, parts: LooseParts = {}): Promise<FoundExercise[]> {
  if (isFile(path) && !isZip(path)) {
    const inFile = await searchFile(await openFolder(dirname(path)), basename(path));
    if (inFile.length > 0) return inFile;
  }
  let folder = await openFolder(path);
  const found = Object.values(parts).some(Boolean) ? [] : await search(folder, SEARCH_DEPTH);
  if (found.length > 0) return found;
  while (folder.files.length === 0 && folder.folders.length === 1) folder = await folder.enter(folder.folders[0] ?? '');
  const fallback = toFound(folder, loose, parts);
  await fallback.read().catch((error) => {
    if (!(error instanceof ExgenError)) throw error;
    throw new ExgenError(
      'input',
      `${path} contains no exercise in a format that exgen knows, and cannot be read as loose files: ${error.message}`,
    );
  });
  return [fallback];
}

/** The exercise that is the very folder or zip file at `path`, if its format is recognised. */
export async function exerciseAt(path: string): Promise<FoundExercise | undefined> {
  const found = await search(await openFolder(path, { isCandidate: true }), 1);
  return found.length === 1 ? found[0] : undefined;
}

async function search(folder: Folder, depth: number): Promise<FoundExercise[]> {
  for (const format of FORMATS) if (await format.detect(folder)) return [toFound(folder, format)];
  const found: FoundExercise[] = [];
  for (const name of folder.files) found.push(...(await searchFile(folder, name)));
  for (const name of depth > 0 ? branches(folder) : []) {
    try {
      found.push(...(await search(await folder.enter(name), depth - 1)));
    } catch (error) {
      // One bad zip file, or one closed folder, must not hide the exercises beside it.
      found.push(refused(folder, name, 'unknown', messageOf(error)));
    }
  }
  // What has a statement and tests is not passed over in silence, even if its files must then be named.
  return found.length === 0 && (await mayBeLoose(folder)) ? [toFound(folder, loose)] : found;
}

async function searchFile(folder: Folder, file: string): Promise<FoundExercise[]> {
  for (const format of FILE_FORMATS.filter(({ extension }) => file.toLowerCase().endsWith(extension))) {
    try {
      const listed = await format.list(folder, file);
      if (listed.length === 0) continue;
      return listed.map(({ name, read }) => ({
        path: join(folder.path, file) + (listed.length > 1 ? `#${name}` : ''),
        folder: folder.path,
        name,
        format: format.name,
        read: async () => withinLimits(await read()),
      }));
    } catch (error) {
      if (!(error instanceof ExgenError)) throw error;
      return [refused(folder, file, format.name, error.message)];
    }
  }
  return [];
}

function refused(folder: Folder, name: string, format: string, message: string): FoundExercise {
  const read = (): Promise<never> => Promise.reject(new ExgenError('input', message));
  return { path: join(folder.path, name), folder: folder.path, name, format, read };
}

function withinLimits(imported: ImportedExercise): ImportedExercise {
  checkTree(imported.bundle);
  return imported;
}

function toFound(folder: Folder, format: ExerciseFormat, parts: LooseParts = {}): FoundExercise {
  return {
    path: folder.path,
    folder: folder.path,
    name: folder.name,
    format: format.name,
    read: async () => withinLimits(await format.read(folder, parts)),
  };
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
