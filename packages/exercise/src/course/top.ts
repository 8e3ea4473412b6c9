import { existsSync, realpathSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { isInside } from '@exgen/files';
import { SETTINGS } from '../bundle.ts';

export const COURSE_FILE = 'exgen.yaml';

/** Without a mark at the top of the course, shared files are looked for this far above the folder that was named. */
const LEVELS_ABOVE = 3;

/** Real paths. */
export interface CourseBounds {
  /** Links are read if they stay within it. */
  top: string;
  /** The highest folder in which a reader may look for a shared file. */
  ceiling: string;
}

/** A course starts at the nearest `exgen.yaml`, or else at the nearest git repository, or else at the folder itself. */
export function boundsOf(folder: string): CourseBounds {
  const own = realpathSync(folder);
  const marked = markedTop(own);
  return { top: marked ?? own, ceiling: marked ?? foldersAbove(own).slice(0, LEVELS_ABOVE).at(-1) ?? own };
}

/** Undefined if neither marks a course around the real path `folder`. */
export function markedTop(folder: string): string | undefined {
  const folders = [folder, ...foldersAbove(folder)];
  const has = (each: string, name: string): boolean => existsSync(join(each, name));
  return (
    folders.find((each) => has(each, COURSE_FILE) && !has(each, SETTINGS)) ?? folders.find((each) => has(each, '.git'))
  );
}

/** The home folder and the temporary folder hold more than one course, and so do those above them. */
export function foldersAbove(folder: string): string[] {
  const parent = dirname(folder);
  const isGeneral = [homedir(), tmpdir()].some((each) => existsSync(each) && isInside(parent, realpathSync(each)));
  return isGeneral || parent === folder ? [] : [parent, ...foldersAbove(parent)];
}
