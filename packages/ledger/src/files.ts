import { closeSync, existsSync, lstatSync, mkdirSync, openSync, writeFileSync } from 'node:fs';
import { rmdir } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import {
  discardFolder,
  parentFolders,
  readTree,
  removeFolder,
  type Tree,
  treeDigest,
  writeFile,
  writeTree,
} from '@exgen/files';
import type { Mask } from '@exgen/process';
import { digestBytes, ExgenError } from '@exgen/protocol';
import { AdapterFolders, unlessForeign } from './adapter-folders.ts';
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

  /** Before a response is recorded: after a power failure, files that are cut short would count against the system. */
  async flushOutput(id: TryId): Promise<void> {
    const folder = this.outputFolder(id);
    const paths = isFolder(folder) ? candidatePaths(folder) : [];
    if (paths.length > 0) await this.#flush(paths.map((path) => relative(this.#folder, join(folder, path))));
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

  /** Between the calls of an adapter, its folders hold no secret. `isOpen` says that it may be called again. */
  mask(id: TryId, mask: Mask, isOpen = false): void {
    const folders = new AdapterFolders(this.#folder, id);
    folders.mask(mask);
    if (isOpen && mask.longest > 0) folders.markMasked();
  }

  /** Gives an adapter its folders back as it left them. */
  unmask(id: TryId, mask: Mask): void {
    new AdapterFolders(this.#folder, id).unmask(mask);
  }

  /** The state of a finished attempt stays, unless it is empty. */
  async closeState(attemptId: string): Promise<void> {
    await rmdir(join(this.#folder, attemptPath(attemptId), 'state')).catch(() => {});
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

/** None where the files will be refused anyway. */
function candidatePaths(folder: string): string[] {
  try {
    // A name may be spelled with other code points on the disk.
    return [...readTree(folder).keys()].filter((path) => existsSync(join(folder, path)));
  } catch (error) {
    if (!(error instanceof ExgenError)) throw error;
    return [];
  }
}

function isFolder(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;
}
