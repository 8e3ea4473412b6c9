import { type Dirent, existsSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import {
  checkTree,
  isIgnored,
  isInside,
  mayFollow,
  readTree,
  readZip,
  subtree,
  type Tree,
  ZIP_LIMITS,
  type ZipBudget,
} from '@exgen/files';
import { compareText, ExgenError } from '@exgen/protocol';
import { noteUse } from './changes/used-paths.ts';
import { refuseLinkOut } from './course/links.ts';
import { boundsOf, type CourseBounds } from './course/top.ts';

/** A folder on disk or in a zip file, which is read only as far as it is asked for. */
export interface Folder {
  /** As the user would name it. It may lead through zip files. */
  path: string;
  /** Without `.zip`. */
  name: string;
  files: string[];
  folders: string[];
  /** Those of either that are links. */
  links: string[];
  /** Undefined unless it is one of `files`. */
  file(name: string): Uint8Array | undefined;
  /** Takes a folder or a zip file. */
  enter(name: string): Promise<Folder>;
  /** The folder above, as long as that belongs to the course. A candidate has none. */
  parent(): Folder | undefined;
  /** On disk, links are refused unless they stay within the course, or in a candidate within `linksWithin`. */
  tree(linksWithin?: Folder): Tree;
}

export function isZip(name: string): boolean {
  return /\.zip$/i.test(name);
}

/** The folders and zip files in which to look further. */
export function branches({ folders, files }: Folder): string[] {
  return [...folders, ...files.filter(isZip)].filter((name) => !name.startsWith('.')).sort(compareText);
}

/** `isCandidate`: it belongs to no course, so nothing around it is read. */
export async function openFolder(path: string, { isCandidate = false } = {}): Promise<Folder> {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new ExgenError('input', `There is no file or folder ${path}.`);
  if (!isCandidate) refuseLinkOut(path);
  if (stats.isDirectory()) return onDisk(path, isCandidate ? undefined : boundsOf(path));
  if (!stats.isFile() || !isZip(path))
    throw new ExgenError('input', `${path} is neither a folder nor a zip file. Name the folder of the exercise.`);
  return unzip(path, readLimited(path), { ...ZIP_LIMITS });
}

function onDisk(path: string, bounds: CourseBounds | undefined, above?: Folder): Folder {
  const entries = readdirSync(path, { withFileTypes: true }).sort((a, b) => compareText(a.name, b.name));
  const names = entries.map(({ name }) => name);
  const kindOf = (entry: Dirent): Pick<Dirent, 'isFile' | 'isDirectory'> =>
    bounds && entry.isSymbolicLink() && existsSync(join(path, entry.name)) ? statSync(join(path, entry.name)) : entry;
  const kept = entries.filter(({ name }) => !isIgnored(name, names));
  const files = kept.filter((entry) => kindOf(entry).isFile()).map(({ name }) => name);
  const links = kept.filter((entry) => entry.isSymbolicLink()).map(({ name }) => name);
  const entered = new Map<string, Folder>();
  let parent = above;
  const follow = (name: string): string => {
    const own = join(path, name);
    if (!links.includes(name) || (bounds && mayFollow(realpathSync(own), bounds.top))) return own;
    throw new ExgenError('input', `${own} is a link to a place outside the course.`);
  };
  const folder: Folder = {
    path,
    name: basename(resolve(path)),
    files,
    folders: kept.filter((entry) => kindOf(entry).isDirectory()).map(({ name }) => name),
    links,
    file: (name) => (files.includes(name) ? readLimited(follow(name)) : undefined),
    async enter(name) {
      const inner = follow(name);
      if (files.includes(name)) return unzip(inner, readLimited(inner), { ...ZIP_LIMITS }, folder);
      return entered.getOrInsertComputed(name, () => onDisk(inner, bounds, bounds && folder));
    },
    parent() {
      if (parent || !bounds) return parent;
      const own = realpathSync(path);
      if (!isInside(bounds.ceiling, dirname(own))) return undefined;
      return (parent = onDisk(
        realpathSync(join(path, '..')) === dirname(own) ? join(path, '..') : dirname(own),
        bounds,
      ));
    },
    tree: (linksWithin) => readTree(noteUse(path), bounds?.top ?? linksWithin?.path),
  };
  return folder;
}

async function unzip(path: string, bytes: Uint8Array, allowance: ZipBudget, parent?: Folder): Promise<Folder> {
  return inMemory(path, await readZip(bytes, path, allowance), allowance, parent);
}

function inMemory(path: string, tree: Tree, allowance: ZipBudget, parent?: Folder): Folder {
  const paths = [...tree.keys()].sort(compareText);
  const names = paths.map((each) => each.split('/')[0] ?? '');
  const entered = new Map<string, Folder>();
  const folder: Folder = {
    path,
    name: basename(path).replace(/\.zip$/i, ''),
    files: paths.filter((each) => !each.includes('/')),
    folders: [...new Set(names)].filter((name) => !tree.has(name) && !isIgnored(name, names)),
    links: [],
    file: (name) => tree.get(name),
    async enter(name) {
      const archive = tree.get(name);
      return archive
        ? unzip(join(path, name), archive, allowance, folder)
        : entered.getOrInsertComputed(name, () => inMemory(join(path, name), subtree(tree, name), allowance, folder));
    },
    parent: () => parent,
    tree() {
      const own = new Map([...tree].filter(([each]) => !isIgnored(each.split('/')[0] ?? '', names)));
      checkTree(own);
      return own;
    },
  };
  return folder;
}

function readLimited(path: string): Uint8Array {
  if (statSync(noteUse(path)).size > ZIP_LIMITS.bytes)
    throw new ExgenError('input', `${path} is larger than ${ZIP_LIMITS.bytes / 2 ** 20} MiB.`);
  return readFileSync(path);
}
