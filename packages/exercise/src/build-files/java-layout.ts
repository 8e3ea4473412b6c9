import { dirname } from 'node:path';
import { type Tree, textOf } from '@exgen/files';

export const ARES = { group: 'de.tum.in.ase', name: 'artemis-java-test-sandbox' };

/** Empty for the default package. */
export function packageOf(source: string): string {
  return /^\s*package\s+([\w.]+)\s*;/m.exec(source)?.[1] ?? '';
}

/** The folders at which the package paths of a tree's sources and resources start, longest first. */
export function classPathRoots(tree: Tree): string[] {
  const roots = [...tree.keys()].flatMap((path) => {
    if (!path.endsWith('.java')) return /^(.*?\bsrc\/\w+\/resources)\//.exec(path)?.[1] ?? [];
    const [folder, inner] = [dirname(path), packageOf(textOf(tree, path)).replaceAll('.', '/')];
    return inner && `/${folder}`.endsWith(`/${inner}`)
      ? folder.slice(0, -inner.length).replace(/\/$/, '') || '.'
      : folder;
  });
  return [...new Set(roots)].sort((a, b) => b.length - a.length);
}
