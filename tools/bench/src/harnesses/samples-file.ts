import { join } from 'node:path';
import { writeFile } from '@exgen/files';

/** Gives the file's path. */
export function writeSamples(folder: string, rows: readonly object[]): string {
  const path = join(folder, 'samples.jsonl');
  writeFile(path, rows.map((row) => `${JSON.stringify(row)}\n`).join(''));
  return path;
}
