import { join } from 'node:path';
import type { Folder } from '../folder.ts';

/** The folder and those above it in the course, each with the path that leads there. */
export function foldersUpFrom(folder: Folder, path = '.'): { folder: Folder; path: string }[] {
  const parent = folder.parent();
  return [{ folder, path }, ...(parent ? foldersUpFrom(parent, join(path, '..')) : [])];
}
