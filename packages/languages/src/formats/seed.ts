import { type Tree, treeDigest } from '@exgen/files';
import type { Variant } from '../core/suite/framework.ts';

/**
 * A platform draws its random inputs anew for each submission. So a program other than the solution gets a seed of its
 * own, or one that returns the result for the solution's inputs would pass.
 */
export function seedFor({ name, files, seed = 0 }: Variant, solution: Tree): number {
  const contents = (tree: Tree): string =>
    treeDigest(new Map([...tree.values()].map((content, at) => [`${at}`, content])));
  return name === 'solution' && contents(files) === contents(solution)
    ? seed
    : Bun.hash.crc32(`${seed} ${contents(files)}`) >>> 1;
}
