import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import type { Setup } from './messages.ts';

const LARGEST_REPORT = 32 * 2 ** 20;

/** Empties every folder that a program can write to. It throws when it cannot, and exgen then starts a new sandbox. */
export function resetFolders({ root, scratch, mounts }: Setup): void {
  fs.mkdirSync(root, { recursive: true, mode: 0o700 });
  for (const folder of [root, ...scratch]) empty(folder, mounts);
  for (const name of ['work', 'home', 'report']) fs.mkdirSync(join(root, name));
  for (const mount of mounts) fs.accessSync(mount);
}

export function putFiles(root: string, files: [path: string, content: string][]): void {
  for (const [path, content] of files) {
    const bytes = Buffer.from(content, 'base64');
    fs.mkdirSync(dirname(join(root, path)), { recursive: true });
    fs.writeFileSync(join(root, path), bytes, { mode: bytes.toString('latin1', 0, 2) === '#!' ? 0o755 : 0o644 });
  }
}

/** Null unless it is a regular file of a sensible size. */
export function getFile(root: string, path: string): string | null {
  try {
    const stats = fs.lstatSync(join(root, path));
    return stats.isFile() && stats.size <= LARGEST_REPORT ? fs.readFileSync(join(root, path), 'base64') : null;
  } catch {
    return null;
  }
}

function empty(folder: string, mounts: string[]): void {
  fs.chmodSync(folder, 0o700);
  for (const entry of fs.readdirSync(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    if (mounts.includes(path)) continue;
    if (entry.isDirectory()) empty(path, mounts);
    if (!entry.isDirectory()) fs.unlinkSync(path);
    else if (!mounts.some((mount) => mount.startsWith(`${path}/`))) fs.rmdirSync(path);
  }
}
