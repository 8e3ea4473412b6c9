import { join } from 'node:path';
import { addFiles, decodeText, PACKAGE_ROOT, readTree, withSchema } from '@exgen/files';

/** Writes a small working study, and gives the names of its files. */
export function initStudy(folder: string): string[] {
  const files = new Map(readTree(join(PACKAGE_ROOT, 'examples/first-study')));
  for (const schema of ['benchmark', 'dataset']) {
    files.set(
      `${schema}.yaml`,
      withSchema(decodeText(files.get(`${schema}.yaml`) as Uint8Array) ?? '', schema, folder),
    );
  }
  addFiles(files, folder);
  return [...files.keys()];
}
