import type { Tree } from '@exgen/files';
import type { Sandbox } from '@exgen/process';
import type { Finding } from '@exgen/protocol';

const MOST_BYTES = 48 * 2 ** 20;

/** `made` is relative to the sandbox's root. `about` is whatever else the builder must remember. */
export type Built<T = undefined> = { errors: Finding[] } | { made: string[]; about?: T };

/**
 * What a compiler has made for one suite, kept outside the sandbox, which is wiped between variants. Files are taken
 * out right after their build, before the program can run.
 */
export class KeptBuilds<T = undefined> {
  /** The least recently used comes first. */
  readonly #kept = new Map<string, { files: Tree; about?: T }>();

  /** Puts the files of an earlier build with this key back, or builds them. */
  async reuse(sandbox: Sandbox, key: string, build: () => Promise<Built<T>>): Promise<Built<T>> {
    const kept = this.#kept.get(key);
    if (kept) {
      this.#kept.delete(key);
      this.#kept.set(key, kept);
      await sandbox.put(kept.files, { areExecutable: true });
      return { made: [...kept.files.keys()], about: kept.about };
    }
    const built = await build();
    if ('made' in built) await this.#keep(sandbox, key, built.made, built.about);
    return built;
  }

  async #keep(sandbox: Sandbox, key: string, paths: readonly string[], about: T | undefined): Promise<void> {
    const files = new Map<string, Uint8Array>();
    for (const path of paths) {
      const content = await sandbox.get(path);
      if (!content) return;
      files.set(path, content);
    }
    this.#kept.set(key, { files, about });
    for (const oldest of this.#kept.keys()) if (this.#bytes() > MOST_BYTES) this.#kept.delete(oldest);
  }

  #bytes(): number {
    return this.#kept
      .values()
      .flatMap(({ files }) => files.values())
      .reduce((total, { length }) => total + length, 0);
  }
}
