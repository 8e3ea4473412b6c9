import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import type { Setup } from './messages.ts';

const LARGEST_REPORT = 64 * 2 ** 20;

/** A warm JVM cannot change its working folder, so that one is emptied and never recreated. */
let workInode: number | undefined;

/** Empties every folder that a program can write to. It throws when it cannot, and exgen then starts a new sandbox. */
export function resetFolders({ root, scratch, mounts }: Setup): void {
  const work = join(root, 'work');
  if (workInode === undefined) fs.mkdirSync(work, { recursive: true, mode: 0o700 });
  for (const folder of [root, ...scratch]) empty(folder, [...mounts, work]);
  workInode ??= fs.lstatSync(work).ino;
  if (fs.lstatSync(work).ino !== workInode) throw new Error('The folder work was replaced.');
  empty(work, []);
  for (const name of ['home', 'report']) fs.mkdirSync(join(root, name));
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

function empty(folder: string, kept: string[]): void {
  fs.chmodSync(folder, 0o700);
  for (const entry of fs.readdirSync(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    if (kept.includes(path)) continue;
    if (entry.isDirectory()) empty(path, kept);
    if (!entry.isDirectory()) fs.unlinkSync(path);
    else if (!kept.some((inner) => inner.startsWith(`${path}/`))) fs.rmdirSync(path);
  }
}
