import { existsSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { ExgenError, listSome } from '@exgen/protocol';
import { displayPath, isFile } from './names.ts';
import { encodeText } from './text.ts';
import { type Tree, writeTree } from './tree.ts';

export const PACKAGE_ROOT = resolve(import.meta.dirname, '../../..');

/** Adds files to a user's folder, and none at all if one of them is there already. */
export function addFiles(files: Tree, folder: string): void {
  if (isFile(folder)) throw new ExgenError('input', `${folder} is a file. Name a folder.`);
  const tops = new Set([...files.keys()].map((path) => path.split('/')[0] ?? ''));
  const taken = [...tops].filter((name) => existsSync(join(folder, name)));
  if (taken.length > 0)
    throw new ExgenError(
      'input',
      `${displayPath(resolve(folder))} contains ${listSome(taken)} already. Nothing was written; name another folder.`,
    );
  writeTree(files, folder);
}

/** YAML whose first line lets editors complete it, by the schema that came with this exgen. */
export function withSchema(yaml: string, schema: string, folder: string): Uint8Array {
  const path = encodeURI(relative(resolve(folder), join(PACKAGE_ROOT, 'schemas', `${schema}.json`)));
  return encodeText(`# yaml-language-server: $schema=${path}\n${yaml.replace(/^# yaml-language-server:.*\n/, '')}`);
}
