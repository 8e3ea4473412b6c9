import { fstatSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { isFile, isFolder, realPath, treeDigest } from '@exgen/files';
import { digestJson, ExgenError } from '@exgen/protocol';
import { boundsOf, COURSE_FILE, foldersAbove } from '../course/top.ts';
import type { FoundExercise } from '../find.ts';
import type { ImportedExercise } from '../format.ts';
import { ownFiles } from '../own-files.ts';
import { ownPath } from './affected.ts';
import { nearestFolder } from './history.ts';
import { recordUses } from './used-paths.ts';

/** What vim, Emacs, JetBrains, Kate, GNOME and sed keep beside a file while it is open or being saved. */
const TEMPORARY =
  /~$|^\..*\.(sw[a-px]|kate-swp)$|^#.*#$|^4913$|___jb_\w+___$|^\.goutputstream-|^sed\w{6}$|\.(tmp|crswap)(\.[\w.]+)?$/;
const LOG = /(^|[/.])log(\.txt)?$|(^|\/)nohup\.out$/;

export interface SurveyedExercise extends FoundExercise {
  /** Changes with all that is read for it. `read` gives what was read at that moment. */
  digest: string;
  /** Where a change can alter it: files and whole folders, and the folders in which shared files may turn up. */
  uses: string[];
  above: string[];
}

/** Reads an exercise, to tell later whether a save has changed it. */
export async function survey(exercise: FoundExercise): Promise<SurveyedExercise> {
  let content: ImportedExercise | ExgenError = new ExgenError('input', 'It was not read.');
  const { onDisk, onBranches } = await recordUses(async () => {
    content = await exercise.read().catch((error) => (error instanceof ExgenError ? error : Promise.reject(error)));
  });
  const home = realPath(nearestFolder(ownPath(exercise)));
  const courseFile = join(boundsOf(home).top, COURSE_FILE);
  const refs = onBranches.map(({ repository, ref }) => resolve(repository, '.git', ref));
  return {
    ...exercise,
    read: async () => (content instanceof ExgenError ? Promise.reject(content) : content),
    digest: digestJson([describe(content, exercise.folder), isFile(courseFile) && readFileSync(courseFile, 'base64')]),
    uses: [...onDisk].map(realPath),
    above: [...foldersUpToCeiling(home), ...refs.map((ref) => dirname(ref)).filter(isFolder)],
  };
}

/** The folder of a path, and those above it in which its course may have files. */
export function foldersUpToCeiling(path: string): string[] {
  const home = realPath(nearestFolder(path));
  const folders = [home, ...foldersAbove(home)];
  return folders.slice(0, folders.indexOf(boundsOf(home).ceiling) + 1);
}

export function isTemporary(path: string): boolean {
  return TEMPORARY.test(basename(path));
}

/** Without logs and exgen's own output, each line of which would start the check again. */
function describe(content: ImportedExercise | ExgenError, folder: string): string {
  if (content instanceof ExgenError) return content.message;
  const { bundle, origins, lacks, contest, showsTests } = content;
  const own = ownFiles(bundle, 'exercise');
  const counts = (path: string): boolean =>
    !isTemporary(path) && !(LOG.test(path) && !own.has(path)) && !isOutput(resolve(folder, origins.get(path) ?? path));
  const files = new Map([...bundle].filter(([path]) => counts(path)));
  const places = [...files.keys()].map((path) => origins.get(path));
  return JSON.stringify([treeDigest(files), places, [...lacks], contest, showsTests]);
}

function isOutput(path: string): boolean {
  const file = isFile(path) ? statSync(path, { bigint: true }) : undefined;
  const streams = [1, 2].map((stream) => fstatSync(stream, { bigint: true }));
  return streams.some(({ dev, ino }) => dev === file?.dev && ino === file.ino);
}
