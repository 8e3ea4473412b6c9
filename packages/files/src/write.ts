import {
  chmodSync,
  closeSync,
  existsSync,
  fsyncSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';

/** A `durable` file is on the disk before this returns. */
export function writeFile(file: string, content: Uint8Array | string, { mode = 0o644, durable = false } = {}): void {
  const fd = openSync(file, 'w', mode);
  try {
    writeFileSync(fd, content);
    if (durable) fsyncSync(fd);
  } finally {
    closeSync(fd);
  }
}

export function syncFolder(folder: string): void {
  const fd = openSync(folder, 'r');
  try {
    fsyncSync(fd);
  } finally {
    closeSync(fd);
  }
}

/** Whether a folder can be made at `path` without losing anything. */
export function isVacant(path: string): boolean {
  return !existsSync(path) || (statSync(path).isDirectory() && readdirSync(path).length === 0);
}

/**
 * Fills a folder beside `path` and moves it into place, so that `path` is whole or absent. Only with `replace` may
 * something be there already.
 */
export async function publishFolder(
  path: string,
  fill: (draft: string) => void | Promise<void>,
  { replace = false } = {},
): Promise<void> {
  const target = resolve(path);
  mkdirSync(dirname(target), { recursive: true });
  const stage = mkdtempSync(join(dirname(target), `.${basename(target)}.draft-`));
  const [draft, previous] = [join(stage, 'new'), join(stage, 'old')];
  try {
    mkdirSync(draft);
    await fill(draft);
    if (replace && existsSync(target)) renameSync(target, previous);
    renameSync(draft, target);
    syncFolder(dirname(target));
  } finally {
    if (existsSync(previous) && !existsSync(target)) renameSync(previous, target);
    removeFolder(stage);
  }
}

/** Lends a private temporary folder to `use`. */
export async function withScratchFolder<T>(use: (folder: string) => Promise<T>): Promise<T> {
  const folder = mkdtempSync(join(tmpdir(), 'exgen-'));
  try {
    return await use(folder);
  } finally {
    await discardFolder(folder);
  }
}

/** Also removes folders that another program made read-only. */
export function removeFolder(folder: string): void {
  try {
    rmSync(folder, { recursive: true, force: true });
  } catch {
    unlock(folder);
    rmSync(folder, { recursive: true, force: true });
  }
}

/** As `removeFolder`, off the event loop: some file systems wait for the disk whenever they free a block. */
export async function discardFolder(folder: string): Promise<void> {
  await rm(folder, { recursive: true, force: true }).catch(() => removeFolder(folder));
}

function unlock(folder: string): void {
  chmodSync(folder, 0o700);
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    if (entry.isDirectory()) unlock(join(folder, entry.name));
  }
}
