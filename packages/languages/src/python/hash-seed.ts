import { extname } from 'node:path';
import { type Tree, textOf } from '@exgen/files';
import { withTree } from '../core/syntax/parse.ts';
import { mayShowHashes } from './syntax/hashes.ts';
import { syntax } from './syntax/index.ts';

const LARGEST_SOURCE = 256 * 1024;
const COMPILED = /\.(pyc|so)$/;

/**
 * Another seed of hashing takes a new interpreter, which costs as much as seven forks. So a program that cannot tell
 * one from another keeps the first.
 */
export async function hashSeedFor(seed: number, files: Tree): Promise<number> {
  if (seed === 0 || files.keys().some((path) => COMPILED.test(path))) return seed;
  const sources = [...files].filter(([path]) => extname(path) === '.py');
  const own = new Set(sources.flatMap(([path]) => path.slice(0, -'.py'.length).split('/')));
  for (const [path, { length }] of sources)
    if (
      length > LARGEST_SOURCE ||
      (await withTree(syntax, path, textOf(files, path), (root) => mayShowHashes(root, own))) !== false
    )
      return seed;
  return 0;
}
