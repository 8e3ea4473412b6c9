import { join } from 'node:path';
import { makeScratchFolder, readLines, readStart, removeFolder } from '@exgen/files';
import { BUN } from '@exgen/process';
import { fileError } from '@exgen/protocol';

/** Each row as JSON text, with its number. The library is asynchronous and planning is not, so it runs in a process. */
export function* parquetLines(
  file: string,
  limit = Number.POSITIVE_INFINITY,
): Generator<{ text: string; line: number }> {
  if (readStart(file, 64).includes('git-lfs'))
    throw fileError(file, 'This is only a pointer of Git LFS.', 'Fetch the file itself, with "git lfs pull".');
  const scratch = makeScratchFolder();
  try {
    const lines = join(scratch, 'rows.jsonl');
    const { success, stderr } = Bun.spawnSync([
      ...BUN,
      join(import.meta.dirname, 'parquet-main.ts'),
      file,
      lines,
      `${limit}`,
    ]);
    if (!success)
      throw fileError(
        file,
        `It cannot be read as Parquet (${`${stderr}`.trim()}).`,
        'If it is cut short, fetch it again.',
      );
    yield* readLines(lines);
  } finally {
    removeFolder(scratch);
  }
}
