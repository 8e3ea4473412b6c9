import { isAbsolute, relative } from 'node:path';
import { digestBytes, hexOf } from '@exgen/protocol';

const LONGEST_NAME = 160;

/**
 * An id as one file name that also serves in a URL; different ids get different names. Each unsafe byte becomes `~XX`:
 * `%XX` would be decoded by web servers.
 */
export function fileNameOf(id: string): string {
  const escapeBytes = (text: string): string => Buffer.from(text).toString('hex').toUpperCase().replace(/../g, '~$&');
  const name = id.replace(/[^A-Za-z0-9._-]|^[.-]|\.$/gu, escapeBytes);
  if (name.length <= LONGEST_NAME) return name;
  return `${name.slice(0, LONGEST_NAME - 34)}~~${hexOf(digestBytes(id)).slice(0, 32)}`;
}

export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way !== '..' && !way.startsWith('../') && !isAbsolute(way);
}

/** A path as the user would type it: relative when it lies under the working folder. */
export function displayPath(path: string): string {
  return isInside(process.cwd(), path) ? relative(process.cwd(), path) || '.' : path;
}
