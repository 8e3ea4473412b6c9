import { chmodSync, existsSync, lstatSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { isFolder, isVacant, publishFile, TREE_LIMITS, writeFile } from '@exgen/files';
import type { Mask } from '@exgen/process';
import { errorCode } from '@exgen/protocol';
import { attemptPath, type TryId, tryPath } from './layout.ts';

/** An adapter's `state_dir` and `output_dir`. Its secrets are in them only while it runs. */
export class AdapterFolders {
  readonly state: string;
  readonly output: string;
  /** It is there from when the secrets are masked until the adapter is called again. */
  readonly #marker: string;

  constructor(run: string, id: TryId) {
    this.state = join(run, attemptPath(id.attempt_id), 'state');
    this.output = join(run, tryPath(id), 'output');
    this.#marker = join(run, attemptPath(id.attempt_id), 'masked');
  }

  /** As after a kill. */
  mayHoldSecrets(): boolean {
    return !existsSync(this.#marker) && this.#hasFiles();
  }

  mask(mask: Mask): void {
    if (mask.longest === 0) return;
    for (const folder of [this.state, this.output]) editFiles(folder, mask.reversibly);
  }

  /** For an attempt that may go on, once every secret is masked. */
  markMasked(): void {
    if (this.#hasFiles()) writeFile(this.#marker, '');
  }

  unmask(mask: Mask): void {
    rmSync(this.#marker, { force: true });
    if (mask.longest > 0) for (const folder of [this.state, this.output]) editFiles(folder, mask.restore);
  }

  #hasFiles(): boolean {
    return [this.state, this.output].some((folder) => isFolder(folder) && !isVacant(folder));
  }
}

function editFiles(path: string, edit: (content: Uint8Array) => Uint8Array): void {
  try {
    const stats = lstatSync(path, { throwIfNoEntry: false });
    if (stats?.isDirectory()) {
      if ((stats.mode & 0o700) !== 0o700) chmodSync(path, stats.mode | 0o700);
      for (const name of readdirSync(path)) editFiles(join(path, name), edit);
    }
    if (!stats?.isFile() || stats.size > TREE_LIMITS.bytes) return;
    if (!(stats.mode & 0o400)) chmodSync(path, stats.mode | 0o400);
    const content = readFileSync(path);
    const edited = edit(content);
    // A kill must not cost the file, which may name a job that is paid for.
    if (!content.equals(edited))
      publishFile(path, (draft) => writeFile(draft, edited, { mode: stats.mode | 0o400, durable: true }));
  } catch (error) {
    unlessForeign(error);
  }
}

/** An adapter that runs a container may leave files of another user. They are beyond exgen, and must not stop a run. */
export function unlessForeign(error: unknown): void {
  if (errorCode(error) !== 'EACCES' && errorCode(error) !== 'EPERM') throw error;
}
