import { chmodSync, existsSync, fsyncSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { openFile } from './open.ts';

/** A `durable` file is on the disk before this returns. */
export function writeFile(file: string, content: Uint8Array | string, { mode = 0o644, durable = false } = {}): void {
  writeFileSync(file, content, { mode, flush: durable });
}

export function syncFolder(folder: string): void {
  using opened = openFile(folder, 'r');
  fsyncSync(opened.fd);
}

/** Whether a folder can be made at `path` without losing anything. */
export function isVacant(path: string): boolean {
  return !existsSync(path) || (statSync(path).isDirectory() && readdirSync(path).length === 0);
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
