import { basename, dirname, join, normalize } from 'node:path';
import { nest, TREE_LIMITS, type Tree } from '@exgen/files';
import { ExgenError } from '@exgen/protocol';
import type { Folder } from '../folder.ts';
import { holdsCredentials } from '../own-files.ts';

/** A folder at or above another. */
export interface Ancestor {
  folder: Folder;
  /** The way up to it, such as `../..`. */
  up: string;
  /** The names on the way back down. */
  down: string[];
}

/** The folder itself, and those above it within the course, nearest first. */
export function ancestorsOf(folder: Folder, up = '.', down: string[] = []): Ancestor[] {
  const parent = folder.parent();
  const above = parent ? ancestorsOf(parent, join(up, '..'), [folder.name, ...down]) : [];
  return [{ folder, up, down }, ...above];
}

/** Undefined if there is no such folder in the course. `path` may start with `..`. */
export async function folderAt(start: Folder, path: string): Promise<Folder | undefined> {
  let folder: Folder | undefined = start;
  for (const name of namesOf(path)) {
    if (name === '..') folder = folder?.parent();
    else folder = folder?.folders.includes(name) ? await folder.enter(name) : undefined;
  }
  return folder;
}

/**
 * The file at `path`, or the files of the folder there, by their paths from `start`. Credentials that lie elsewhere in
 * the course are left out, since a test could print them.
 */
export async function filesAt(start: Folder, path: string): Promise<Tree> {
  const content = (await folderAt(start, dirname(path)))?.file(basename(path));
  const files = content
    ? new Map([[normalize(path), content]])
    : nest((await folderAt(start, path))?.tree() ?? new Map(), path);
  return new Map([...files].filter(([each]) => !isAbove(each) || !holdsCredentials(each)));
}

/** The files and folders that match a glob. A wildcard matches no hidden name. */
export async function matchPaths(start: Folder, pattern: string): Promise<string[]> {
  const match = async (folder: Folder, [first, ...rest]: string[], path: string): Promise<string[]> => {
    if (first === undefined) return [path];
    const parent = first === '..' && folder.parent();
    if (first === '..') return parent ? match(parent, rest, join(path, '..')) : [];
    const glob = new Bun.Glob(first);
    const fits = (name: string): boolean =>
      name === first || (glob.match(name) && name.startsWith('.') === first.startsWith('.'));
    const found = rest.length === 0 ? folder.files.filter(fits).map((name) => join(path, name)) : [];
    if (first === '**') found.push(...(await match(folder, rest, path)));
    for (const name of folder.folders.filter(fits)) {
      if (first === '**' && folder.links.includes(name)) continue;
      const next = first === '**' ? [first, ...rest] : rest;
      found.push(
        ...(next.length > 0 ? await match(await folder.enter(name), next, join(path, name)) : [join(path, name)]),
      );
    }
    return found;
  };
  return [...new Set(await match(start, namesOf(pattern), '.'))];
}

/** The paths of the files in a folder, none of which is read. What cannot be entered is left for a reader to refuse. */
export async function listFiles(folder: Folder, depth = TREE_LIMITS.depth): Promise<string[]> {
  const paths = [...folder.files];
  for (const name of depth > 0 ? folder.folders : []) {
    const inner = folder.links.includes(name) && depth < TREE_LIMITS.depth ? undefined : await tryToEnter(folder, name);
    if (inner) paths.push(...(await listFiles(inner, depth - 1)).map((path) => join(name, path)));
  }
  return paths;
}

export async function tryToEnter(folder: Folder, name: string): Promise<Folder | undefined> {
  return folder.enter(name).catch((error) => (error instanceof ExgenError ? undefined : Promise.reject(error)));
}

/** Whether `path` is `entry` or lies in it. Both are relative, and `.` holds all that does not lead up. */
export function isAt(entry: string, path: string): boolean {
  return entry === '.' ? !isAbove(path) : `${path}/`.startsWith(`${entry}/`);
}

export function isAbove(path: string): boolean {
  return path === '..' || path.startsWith('../');
}

function namesOf(path: string): string[] {
  return normalize(path)
    .split('/')
    .filter((name) => name !== '.' && name !== '');
}
