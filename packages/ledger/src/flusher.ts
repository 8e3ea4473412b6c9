import { fsync } from 'node:fs';
import { promisify } from 'node:util';
import { openFile } from '@exgen/files';
import pLimit from 'p-limit';

/** Each holds a descriptor, and a candidate may have thousands of files. */
const MOST_AT_ONCE = 64;

const syncFile = promisify(fsync);

/** Gets files and folders onto the disk, off the event loop. Callers that wait for the same path share one fsync. */
export class Flusher {
  readonly #sync: (path: string) => Promise<void>;
  readonly #limit = pLimit(MOST_AT_ONCE);
  readonly #begun = new Map<string, Promise<void>>();
  readonly #waiting = new Map<string, Promise<void>>();

  constructor(sync = syncPath) {
    this.#sync = sync;
  }

  /** Settles once all that was written to `path` before this call is on the disk. */
  flush(path: string): Promise<void> {
    // One that has begun may miss what was written since, so only one that still waits can be shared.
    const shared = this.#waiting.get(path) ?? this.#flushNext(path);
    this.#waiting.set(path, shared);
    return shared;
  }

  async #flushNext(path: string): Promise<void> {
    // A failure stays: the system may have dropped the data, and would let the next fsync succeed.
    await this.#begun.get(path);
    const own = this.#limit(() => {
      this.#waiting.delete(path);
      this.#begun.set(path, own);
      return this.#sync(path);
    });
    await own;
    if (this.#begun.get(path) === own) this.#begun.delete(path);
  }
}

async function syncPath(path: string): Promise<void> {
  using file = openFile(path, 'r');
  await syncFile(file.fd);
}
