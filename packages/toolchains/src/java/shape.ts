import { type Tree, textOf } from '@exgen/files';
import { digestBytes, digestJson } from '@exgen/protocol';
import { withoutBodies } from '@exgen/syntax';

/** A digest of all that tests are compiled against. Programs that differ only inside their methods have the same. */
export async function shapeOf(program: Tree): Promise<string> {
  const files: [string, string][] = [];
  for (const [path, content] of program)
    files.push([
      path,
      digestBytes(path.endsWith('.java') ? await withoutBodies(path, textOf(program, path)) : content),
    ]);
  return digestJson(files);
}
