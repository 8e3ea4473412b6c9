import { readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { checkTree, isIgnored, readTree, readZip, subtree, type Tree, ZIP_LIMITS, type ZipBudget } from '@exgen/files';
import { compareText, ExgenError } from '@exgen/protocol';

/** A folder on disk or in a zip file, which is read only as far as it is asked for. */
export interface Folder {
  /** As the user would name it. It may lead through zip files. */
  path: string;
  /** Without `.zip`. */
  name: string;
  files: string[];
  folders: string[];
  /** Undefined unless it is one of `files`. */
  file(name: string): Uint8Array | undefined;
  /** Takes a folder or a zip file. */
  enter(name: string): Promise<Folder>;
  /** On disk, links are refused unless they stay within `linksWithin`. */
  tree(linksWithin?: Folder): Tree;
}

function isZip(name: string): boolean {
  return /\.zip$/i.test(name);
}

/** The folders and zip files in which to look further. */
export function branches({ folders, files }: Folder): string[] {
  return [...folders, ...files.filter(isZip)].filter((name) => !name.startsWith('.')).sort(compareText);
}

export async function openFolder(path: string): Promise<Folder> {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new ExgenError('input', `There is no file or folder ${path}.`);
  if (stats.isDirectory()) return onDisk(path);
  if (!stats.isFile() || !isZip(path))
    throw new ExgenError('input', `${path} is neither a folder nor a zip file. Name the folder of the exercise.`);
  return unzip(path, readLimited(path), { ...ZIP_LIMITS });
}

function onDisk(path: string): Folder {
  const entries = readdirSync(path, { withFileTypes: true }).sort((a, b) => compareText(a.name, b.name));
  const names = entries.map(({ name }) => name);
  const kept = entries.filter(({ name }) => !isIgnored(name, names));
  const files = kept.filter((entry) => entry.isFile()).map(({ name }) => name);
  return {
    path,
    name: basename(resolve(path)),
    files,
    folders: kept.filter((entry) => entry.isDirectory()).map(({ name }) => name),
    file: (name) => (files.includes(name) ? readLimited(join(path, name)) : undefined),
    enter: (name) => openFolder(join(path, name)),
    tree: (linksWithin) => readTree(path, linksWithin?.path),
  };
}

async function unzip(path: string, bytes: Uint8Array, allowance: ZipBudget): Promise<Folder> {
  return inMemory(path, await readZip(bytes, path, allowance), allowance);
}

function inMemory(path: string, tree: Tree, allowance: ZipBudget): Folder {
  const paths = [...tree.keys()].sort(compareText);
  const names = paths.map((each) => each.split('/')[0] ?? '');
  return {
    path,
    name: basename(path).replace(/\.zip$/i, ''),
    files: paths.filter((each) => !each.includes('/')),
    folders: [...new Set(names)].filter((name) => !tree.has(name) && !isIgnored(name, names)),
    file: (name) => tree.get(name),
    async enter(name) {
      const archive = tree.get(name);
      return archive
        ? unzip(join(path, name), archive, allowance)
        : inMemory(join(path, name), subtree(tree, name), allowance);
    },
    tree() {
      const own = new Map([...tree].filter(([each]) => !isIgnored(each.split('/')[0] ?? '', names)));
      checkTree(own);
      return own;
    },
  };
}

function readLimited(path: string): Uint8Array {
  if (statSync(path).size > ZIP_LIMITS.bytes)
    throw new ExgenError('input', `${path} is larger than ${ZIP_LIMITS.bytes / 2 ** 20} MiB.`);
  return readFileSync(path);
}
