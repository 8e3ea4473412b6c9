import { existsSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve } from 'node:path';
import { digestBytes, digestHex } from '@exgen/protocol';

const LONGEST_NAME = 160;

/**
 * An id as one file name that also serves in a URL; different ids get different names. Each unsafe byte becomes `~XX`:
 * `%XX` would be decoded by web servers.
 */
export function toFileName(id: string): string {
  const escapeBytes = (text: string): string => Buffer.from(text).toString('hex').toUpperCase().replace(/../g, '~$&');
  const name = id.replace(/[^A-Za-z0-9._-]|^[.-]|\.$/gu, escapeBytes);
  if (name.length <= LONGEST_NAME) return name;
  return `${name.slice(0, LONGEST_NAME - 34)}~~${digestHex(digestBytes(id)).slice(0, 32)}`;
}

export function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile();
}

export function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way !== '..' && !way.startsWith('../') && !isAbsolute(way);
}

/** Absolute and without links, also of a path whose end is not there. */
export function realPath(path: string): string {
  const whole = resolve(path);
  return existsSync(whole) ? realpathSync(whole) : join(realPath(dirname(whole)), basename(whole));
}

/**
 * The path with its accents encoded as they are on the disk, or else as it was given. A name that was copied from macOS
 * may have `e` and an accent where a file that names it has `é`.
 */
export function spelledOnDisk(path: string): string {
  if (/^\p{ASCII}*$/u.test(path) || existsSync(path)) return path;
  const [folder, name] = [spelledOnDisk(dirname(path)), basename(path)];
  const spellings = [name, name.normalize('NFC'), name.normalize('NFD')];
  return spellings.map((each) => join(folder, each)).find((each) => existsSync(each)) ?? path;
}

/** For a file that is there, but that no program would find by this path. */
export function adviceOnAccents(path: string): string | undefined {
  return spelledOnDisk(path) === path
    ? undefined
    : 'One of that name is there, with its accents encoded in another way. Rename it, or copy its name from the disk.';
}

/** A path as the user would type it: relative when it is under the working folder. */
export function displayPath(path: string): string {
  return isInside(process.cwd(), path) ? relative(process.cwd(), path) || '.' : path;
}

/** For a command that the user is told to type. */
export function shellWord(text: string): string {
  return /^[\p{L}\p{N}_./:=@+,-]+$/u.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}
