import { appendFileSync, existsSync, lstatSync, mkdirSync, readdirSync, readFileSync, rmdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { removeFolder, syncFolder, TREE_LIMITS, type Tree, treeDigest, writeFile, writeTree } from '@exgen/files';
import type { Mask } from '@exgen/process';
import { digestBytes } from '@exgen/protocol';
import { attemptPath, type TryId, tryPath } from './layout.ts';

/** Writes the files of a run that lie beside its ledger. */
export class RunFiles {
  readonly #folder: string;
  readonly #register: (path: string, digest: string) => void;

  constructor(folder: string, register: (path: string, digest: string) => void) {
    this.#folder = folder;
    this.#register = register;
  }

  outputFolder(id: TryId): string {
    return join(this.#folder, tryPath(id), 'output');
  }

  /** Makes the two folders in which an adapter works. */
  lendFolders(id: TryId): { output_dir: string; state_dir: string } {
    const folders = {
      output_dir: this.outputFolder(id),
      state_dir: join(this.#folder, attemptPath(id.attempt_id), 'state'),
    };
    for (const folder of Object.values(folders)) mkdirSync(folder, { recursive: true });
    return folders;
  }

  /** A copy, so that no descriptor which a stray process still holds can change it. Gives its digest. */
  freezeCandidate(id: TryId, tree: Tree): string {
    return this.#freeze(`${tryPath(id)}/candidate`, tree);
  }

  /** Keeps what a try wrote without completing. */
  freezePartial(id: TryId, tree: Tree): void {
    const path = `${tryPath(id)}/partial/`;
    if (tree.size > 0) this.#register(path, this.#freeze(path, tree));
  }

  discardOutput(id: TryId): void {
    removeFolder(this.outputFolder(id));
  }

  hasOutput(id: TryId): boolean {
    return existsSync(this.outputFolder(id));
  }

  /** For output that has to stay where it is, until a `recover` settles its try. */
  maskOutput(id: TryId, mask: Mask): void {
    maskFiles(this.outputFolder(id), mask);
  }

  /** Once no try will need an attempt's state again, the secrets in it are masked. */
  closeState(attemptId: string, mask: Mask): void {
    const folder = join(this.#folder, attemptPath(attemptId), 'state');
    maskFiles(folder, mask);
    if (isFolder(folder) && readdirSync(folder).length === 0) rmdirSync(folder);
  }

  saveLog(path: string, text: string): void {
    if (text === '') return;
    const file = join(this.#folder, path);
    mkdirSync(dirname(file), { recursive: true });
    writeFile(file, text, { durable: true });
    this.#register(path, digestBytes(text));
  }

  /** Adds to a file of `logs/`. These explain a run and decide nothing, so a failure to write them stops nothing. */
  appendLog(name: string, text: string): void {
    try {
      mkdirSync(join(this.#folder, 'logs'), { recursive: true });
      appendFileSync(join(this.#folder, 'logs', name), text);
    } catch {
      // A full disk is reported by the ledger's next record.
    }
  }

  #freeze(path: string, tree: Tree): string {
    const folder = join(this.#folder, path);
    // A crash may have left half a copy.
    removeFolder(folder);
    writeTree(tree, folder, { frozen: true });
    for (let above = dirname(folder); above.length >= this.#folder.length; above = dirname(above)) syncFolder(above);
    return treeDigest(tree);
  }
}

function maskFiles(folder: string, mask: Mask): void {
  if (mask.longest === 0 || !isFolder(folder)) return;
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) maskFiles(path, mask);
    if (!entry.isFile() || lstatSync(path).size > TREE_LIMITS.bytes) continue;
    const content = readFileSync(path);
    const masked = mask.bytes(content);
    if (content.equals(masked)) continue;
    removeFolder(path);
    writeFile(path, masked);
  }
}

function isFolder(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;
}
