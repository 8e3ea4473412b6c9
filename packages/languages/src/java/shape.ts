import { type Tree, textOf } from '@exgen/files';
import { digestBytes, digestJson } from '@exgen/protocol';
import { applyEdits, replace } from '../core/syntax/edits.ts';
import { withTree } from '../core/syntax/parse.ts';
import { syntax } from './syntax/index.ts';

/** Returns a digest of all that tests are compiled against. Programs that differ only inside their methods have the same. */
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

/** The source with nothing inside its methods, or all of it if it does not parse. */
async function withoutBodies(path: string, text: string): Promise<string> {
  const bodies = await withTree(syntax, path, text, (root) =>
    root.hasError ? [] : syntax.functions(root).map(({ body }) => replace(body, '{}')),
  );
  const outermost = bodies?.filter((body) => !bodies.some(({ start, end }) => start < body.start && end > body.start));
  return applyEdits(text, outermost ?? []);
}
