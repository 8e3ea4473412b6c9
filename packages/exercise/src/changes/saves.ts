import { type FSWatcher, readdirSync, watch } from 'node:fs';
import { dirname, join } from 'node:path';
import { isFolder, isIgnored } from '@exgen/files';
import { ExgenError, errorCode } from '@exgen/protocol';

/** A burst of saves is over after this much quiet. A file that is written without end delays the others no longer. */
const [QUIET_MS, LONGEST_BURST_MS] = [150, 2000];

/** Tells when something is saved. It watches folders and no files, since an editor may save by replacing the file. */
export class Saves implements Disposable {
  readonly #watchers = new Map<string, FSWatcher>();
  #first = Promise.withResolvers<void>();
  #lastAt = 0;

  /** `trees` are files, or folders with all that is in them. `folders` count without their sub-folders. */
  add(trees: Iterable<string>, folders: Iterable<string>): void {
    const walked = new Set<string>();
    const walk = (folder: string): void => {
      if (walked.has(folder)) return;
      walked.add(folder);
      this.#watch(folder);
      const entries = unlessGone(() => readdirSync(folder, { withFileTypes: true })) ?? [];
      const names = entries.map(({ name }) => name);
      if (names.includes('pyvenv.cfg')) return;
      for (const entry of entries)
        if (entry.isDirectory() && !isIgnored(entry.name, names)) walk(join(folder, entry.name));
    };
    for (const path of trees)
      if (isFolder(path)) walk(path);
      else this.#watch(dirname(path));
    for (const folder of folders) this.#watch(folder);
  }

  /** Waits for a burst of saves to end. It then watches nothing, since a folder may have been replaced by another. */
  async next(): Promise<void> {
    await this.#first.promise;
    const deadline = performance.now() + LONGEST_BURST_MS;
    do await Bun.sleep(QUIET_MS / 3);
    while (performance.now() < Math.min(deadline, this.#lastAt + QUIET_MS));
    this[Symbol.dispose]();
    this.#first = Promise.withResolvers();
  }

  [Symbol.dispose](): void {
    for (const watcher of this.#watchers.values()) watcher.close();
    this.#watchers.clear();
  }

  #watch(folder: string): void {
    if (this.#watchers.has(folder)) return;
    const onChange = (): void => {
      this.#lastAt = performance.now();
      this.#first.resolve();
    };
    const watcher = unlessGone(() => watch(folder, onChange).on('error', onChange));
    if (watcher) this.#watchers.set(folder, watcher);
  }
}

/** The reader of the exercise reports a folder that is closed. */
function unlessGone<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch (error) {
    const code = errorCode(error) ?? '';
    if (['ENOENT', 'ENOTDIR', 'EACCES'].includes(code)) return undefined;
    if (!['ENOSPC', 'EMFILE'].includes(code)) throw error;
    throw new ExgenError(
      'environment',
      `The system cannot watch so many folders (${code}). Name fewer exercises, or raise fs.inotify.max_user_watches.`,
    );
  }
}
