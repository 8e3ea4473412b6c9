import {
  chmodSync,
  closeSync,
  existsSync,
  lstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { rmdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import {
  discardFolder,
  parentFolders,
  removeFolder,
  TREE_LIMITS,
  type Tree,
  treeDigest,
  writeFile,
  writeTree,
} from '@exgen/files';
import type { Mask } from '@exgen/process';
import { digestBytes, errorCode } from '@exgen/protocol';
import type { Flusher } from './flusher.ts';
import { attemptPath, type TryId, tryPath } from './layout.ts';

/** The ledger's list of files that are not candidates. */
interface Evidence {
  has(path: string): boolean;
  add(path: string, digest: string): Promise<unknown>;
}

/** Writes the files of a run that are beside its ledger. */
export class RunFiles {
  readonly #folder: string;
  readonly #flusher: Flusher;
  readonly #evidence: Evidence;
  readonly #logs = new Map<string, number>();
  /** The top folders whose own entry is known to be on the disk. */
  readonly #rooted = new Set<string | undefined>();

  constructor(folder: string, flusher: Flusher, evidence: Evidence) {
    this.#folder = folder;
    this.#flusher = flusher;
    this.#evidence = evidence;
  }

  outputFolder(id: TryId): string {
    return join(this.#folder, tryPath(id), 'output');
  }

  /** Where a try's files are while no record names them. The output goes only once its frozen copy is whole. */
  unrecordedOutput(id: TryId): string {
    const [output, frozen] = [this.outputFolder(id), join(this.#folder, tryPath(id), 'candidate')];
    return !isFolder(output) && isFolder(frozen) ? frozen : output;
  }

  /** Makes the two folders in which an adapter works. */
  makeAdapterFolders(id: TryId): { output_dir: string; state_dir: string } {
    const folders = {
      output_dir: this.outputFolder(id),
      state_dir: join(this.#folder, attemptPath(id.attempt_id), 'state'),
    };
    for (const folder of Object.values(folders)) mkdirSync(folder, { recursive: true });
    return folders;
  }

  /** A copy, so that no descriptor which a stray process still holds can change it. Returns its digest. */
  freezeCandidate(id: TryId, tree: Tree): Promise<string> {
    return this.#freeze(`${tryPath(id)}/candidate`, tree);
  }

  /** Keeps what a try wrote without completing. */
  async freezePartial(id: TryId, tree: Tree): Promise<void> {
    const path = `${tryPath(id)}/partial/`;
    // After a crash, `tree` may be what is left of an output that was frozen, and half discarded.
    if (tree.size > 0 && !this.#evidence.has(path)) await this.#evidence.add(path, await this.#freeze(path, tree));
  }

  async discardOutput(id: TryId): Promise<void> {
    await discardFolder(this.outputFolder(id)).catch(unlessForeign);
  }

  hasOutput(id: TryId): boolean {
    return existsSync(this.outputFolder(id));
  }

  /** For output that has to stay where it is, until a `recover` settles its try. */
  maskOutput(id: TryId, mask: Mask): void {
    maskFiles(this.outputFolder(id), mask);
  }

  /** Once no try will need an attempt's state again, the secrets in it are masked. */
  async closeState(attemptId: string, mask: Mask): Promise<void> {
    const folder = join(this.#folder, attemptPath(attemptId), 'state');
    maskFiles(folder, mask);
    // It stays unless it is empty.
    await rmdir(folder).catch(() => {});
  }

  async saveLog(path: string, text: string): Promise<void> {
    if (text === '') return;
    const file = join(this.#folder, path);
    mkdirSync(dirname(file), { recursive: true });
    writeFile(file, text);
    await this.#flush([path]);
    await this.#evidence.add(path, digestBytes(text));
  }

  /** Adds to a file of `logs/`. These explain a run and decide nothing, so a failure to write them stops nothing. */
  appendLog(name: string, text: string): void {
    try {
      writeFileSync(this.#logs.get(name) ?? this.#openLog(name), text);
    } catch {
      // A full disk is reported by the ledger's next record.
    }
  }

  closeLogs(): void {
    for (const fd of this.#logs.values()) closeSync(fd);
    this.#logs.clear();
  }

  #openLog(name: string): number {
    mkdirSync(join(this.#folder, 'logs'), { recursive: true });
    const fd = openSync(join(this.#folder, 'logs', name), 'a');
    this.#logs.set(name, fd);
    return fd;
  }

  async #freeze(path: string, tree: Tree): Promise<string> {
    const folder = join(this.#folder, path);
    // A crash may have left half a copy.
    if (lstatSync(folder, { throwIfNoEntry: false })) removeFolder(folder);
    writeTree(tree, folder, { frozen: true, durable: false });
    await this.#flush(['', ...tree.keys()].map((file) => join(path, file)));
    return treeDigest(tree);
  }

  /** Paths under one top folder, with the folders that lead to them. */
  async #flush(paths: readonly string[]): Promise<void> {
    const all = new Set([...paths, ...paths.flatMap(parentFolders)]);
    const top = paths[0]?.split('/')[0];
    if (!this.#rooted.has(top)) all.add('');
    await Promise.all(all.values().map((path) => this.#flusher.flush(join(this.#folder, path))));
    this.#rooted.add(top);
  }
}

function maskFiles(path: string, mask: Mask): void {
  if (mask.longest === 0) return;
  try {
    const stats = lstatSync(path, { throwIfNoEntry: false });
    if (stats?.isDirectory()) {
      if ((stats.mode & 0o700) !== 0o700) chmodSync(path, stats.mode | 0o700);
      for (const name of readdirSync(path)) maskFiles(join(path, name), mask);
    }
    if (!stats?.isFile() || stats.size > TREE_LIMITS.bytes) return;
    if (!(stats.mode & 0o400)) chmodSync(path, stats.mode | 0o400);
    const content = readFileSync(path);
    const masked = mask.bytes(content);
    if (content.equals(masked)) return;
    rmSync(path);
    writeFile(path, masked);
  } catch (error) {
    unlessForeign(error);
  }
}

/** An adapter that runs a container may leave files of another user. They are beyond exgen, and must not stop a run. */
function unlessForeign(error: unknown): void {
  if (errorCode(error) !== 'EACCES' && errorCode(error) !== 'EPERM') throw error;
}

function isFolder(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;
}
