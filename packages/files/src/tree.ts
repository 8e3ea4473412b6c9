import { constants, fstatSync, mkdirSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, isAbsolute, join, relative } from 'node:path';
import { isSystemFileInVersion1 } from '@exgen/migrations';
import { compareText, digestBytes, digestJson, ExgenError, errorCode } from '@exgen/protocol';
import { isIgnored, isSystemFile } from './ignored.ts';
import { isInside } from './names.ts';
import { openFile } from './open.ts';
import { syncFolder, writeFile } from './write.ts';

/** Files by their relative path, with `/` between its parts. Modes, times and empty folders are not part of it. */
export type Tree = ReadonlyMap<string, Uint8Array>;

export const TREE_LIMITS = { files: 2000, bytes: 64 * 2 ** 20, depth: 32, pathBytes: 1024 };

const PRIVATE_PLACE = /(^|\/)\.(git|exgen|ssh|aws|netrc|npmrc|pypirc|env[^/]*)(\/|$)/;
const TOO_MANY = `There are more than ${TREE_LIMITS.files} files.`;
const TOO_LARGE = `The files have more than ${TREE_LIMITS.bytes / 2 ** 20} MiB.`;
const TOO_DEEP = `Folders nest more than ${TREE_LIMITS.depth} deep.`;

/**
 * Reads an untrusted folder. Links, devices, odd names and too much data are refused with an `input` error. With
 * `linksWithin`, a link to a place in that folder reads as what it points to.
 */
export function readTree(root: string, linksWithin?: string, isSystem = isSystemFile): Tree {
  const tree = new Map<string, Uint8Array>();
  let [bytes, folders] = [0, 0];
  const walk = (folder: string, prefix: string, depth: number): void => {
    if (depth > TREE_LIMITS.depth) throw refusal(TOO_DEEP);
    // Links between folders can multiply them without a single file.
    if (++folders > 10 * TREE_LIMITS.files) throw refusal(TOO_MANY);
    const entries = readable(prefix || 'The folder', () => readdirSync(folder, { withFileTypes: true }));
    const siblings = entries.map(({ name }) => name);
    // A virtual environment, whatever it is called.
    if (depth > 0 && siblings.includes('pyvenv.cfg')) return;
    for (const entry of entries.sort((a, b) => compareText(a.name, b.name))) {
      if (isIgnored(entry.name, siblings, isSystem)) continue;
      // macOS may decompose the accents of a name when it copies a file.
      const path = `${prefix}${entry.name}`.normalize('NFC');
      checkName(path);
      if (tree.has(path)) throw refusal(`Two files are called ${path}.`);
      const own = join(folder, entry.name);
      const target = linksWithin && entry.isSymbolicLink() ? readable(path, () => realpathSync(own)) : own;
      const kind = linksWithin && target !== own && mayFollow(target, linksWithin) ? statSync(target) : entry;
      if (kind.isDirectory()) walk(target, `${path}/`, depth + 1);
      else if (kind.isSymbolicLink()) throw refusal(`${path} is a link${linksWithin ? ' to a place outside' : ''}.`);
      else if (!kind.isFile()) throw refusal(`${path} is not a regular file.`);
      else {
        if (tree.size >= TREE_LIMITS.files) throw refusal(TOO_MANY);
        const content = readable(path, () => readRegularFile(target, TREE_LIMITS.bytes - bytes));
        bytes += content.length;
        tree.set(path, content);
      }
    }
  };
  walk(root, '', 0);
  return tree;
}

/** Whether the real path `target` is in the folder `within`, and not where that keeps its keys. */
export function mayFollow(target: string, within: string): boolean {
  const top = realpathSync(within);
  return isInside(top, target) && !PRIVATE_PLACE.test(relative(top, target));
}

/** The files of a folder that was saved with this digest. Undefined if they have changed. */
export function readSavedTree(root: string, digest: string): Tree | undefined {
  const tree = readTree(root);
  if (treeDigest(tree) === digest) return tree;
  const earlier = readTree(root, undefined, isSystemFileInVersion1);
  return treeDigest(earlier) === digest ? earlier : undefined;
}

/** Refuses a path that could not be saved, listed in a checksum file, or shown. */
export function checkName(path: string): void {
  if (/[\p{Cc}\\\uFFFD]/u.test(path))
    throw refusal(
      `The name ${JSON.stringify(path)} contains a backslash, a control character or bytes that are not UTF-8.`,
    );
  if (Buffer.byteLength(path) > TREE_LIMITS.pathBytes || path.split('/').some((name) => Buffer.byteLength(name) > 255))
    throw refusal(`The path ${path.slice(0, 40)}... is too long.`);
}

/** Enforces the same limits on a tree that did not come from `readTree`. */
export function checkTree(tree: Tree): void {
  if (tree.size > TREE_LIMITS.files) throw refusal(TOO_MANY);
  if (tree.values().reduce((sum, content) => sum + content.length, 0) > TREE_LIMITS.bytes) throw refusal(TOO_LARGE);
  for (const path of tree.keys()) {
    checkName(path);
    if (isAbsolute(path) || path.split('/').includes('..')) throw refusal(`${path} leads outside its folder.`);
    const clash = parentFolders(path).find((folder) => tree.has(folder));
    if (clash) throw refusal(`${clash} is both a file and a folder.`);
    if (parentFolders(path).length > TREE_LIMITS.depth) throw refusal(TOO_DEEP);
  }
}

/** The folders above a relative path, innermost first. */
export function parentFolders(path: string): string[] {
  return dirname(path) === '.' || dirname(path) === '/' ? [] : [dirname(path), ...parentFolders(dirname(path))];
}

export function treeDigest(tree: Tree): string {
  return digestJson(Object.fromEntries([...tree].map(([path, content]) => [path, digestBytes(content)])));
}

/** The files under `folder`, by their path within it. */
export function subtree(tree: Tree, folder: string): Tree {
  const prefix = `${folder}/`;
  return new Map(
    [...tree].flatMap(([path, content]) => (path.startsWith(prefix) ? [[path.slice(prefix.length), content]] : [])),
  );
}

/** The same files, moved into `folder`. */
export function nest(tree: Tree, folder: string): Tree {
  return new Map([...tree].map(([path, content]) => [join(folder, path), content]));
}

/** A script is executable. `frozen` files are read-only, and `durable` ones on the disk before this returns. */
export function writeTree(
  tree: Tree,
  root: string,
  { frozen = false, durable = frozen }: { frozen?: boolean; durable?: boolean } = {},
): void {
  const folders = new Set([root]);
  mkdirSync(root, { recursive: true });
  for (const [path, content] of tree) {
    const file = join(root, path);
    if (!folders.has(dirname(file))) mkdirSync(dirname(file), { recursive: true });
    for (const folder of parentFolders(path)) folders.add(join(root, folder));
    const isScript = content[0] === 0x23 && content[1] === 0x21;
    writeFile(file, content, { mode: (frozen ? 0o444 : 0o644) | (isScript ? 0o111 : 0), durable });
  }
  if (durable) folders.forEach(syncFolder);
}

function readRegularFile(file: string, maxBytes: number): Uint8Array {
  using input = openFile(file, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  if (fstatSync(input.fd).size > maxBytes) throw refusal(TOO_LARGE);
  return readFileSync(input.fd);
}

// Only what the folder's author can cause is a refusal. A failing disk is not.
function readable<T>(what: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    const code = errorCode(error) ?? '';
    if (['EACCES', 'ENOENT', 'ENOTDIR', 'ELOOP'].includes(code)) throw refusal(`${what} cannot be read (${code}).`);
    throw error;
  }
}

function refusal(message: string): ExgenError {
  return new ExgenError('input', message);
}
