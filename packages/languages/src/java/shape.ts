import { type Tree, textOf } from '@exgen/files';
import { digestBytes, digestJson } from '@exgen/protocol';
import { withoutBodies } from '../core/syntax/queries.ts';

/** Gives a digest of all that tests are compiled against. Programs that differ only inside their methods have the same. */
export function shapeReader(): (program: Tree) => Promise<string> {
  // A mutant changes one file, so the others need not be parsed again.
  const known = new Map<string, string>();
  return async (program) => {
    const files: [string, string][] = [];
    for (const [path, content] of program) {
      const digest = digestBytes(content);
      if (path.endsWith('.java') && !known.has(digest))
        known.set(digest, digestBytes(await withoutBodies(path, textOf(program, path))));
      files.push([path, (path.endsWith('.java') && known.get(digest)) || digest]);
    }
    return digestJson(files);
  };
}
