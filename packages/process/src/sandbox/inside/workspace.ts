import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { clockFolders } from './idle-clock.ts';
import type { Setup } from './messages.ts';
import { attempt, readProc } from './processes.ts';

const LARGEST_REPORT = 64 * 2 ** 20;

/** A warm JVM cannot change its working folder, so that one is emptied and never recreated. */
let workInode: number | undefined;

/** Leaves nothing that a program can have left. It throws when it cannot, and exgen then starts a new sandbox. */
export function wipe({ confined, root, scratch, mounts }: Setup): void {
  if (confined && hasKernelState()) throw new Error('The kernel keeps something of a program.');
  const work = join(root, 'work');
  if (workInode === undefined) fs.mkdirSync(work, { recursive: true, mode: 0o700 });
  for (const folder of [root, ...scratch]) empty(folder, [...mounts, work, ...clockFolders(root)]);
  workInode ??= fs.lstatSync(work).ino;
  if (fs.lstatSync(work).ino !== workInode) throw new Error('The folder work was replaced.');
  empty(work, []);
  for (const name of ['home', 'report']) fs.mkdirSync(join(root, name));
  for (const mount of mounts) fs.accessSync(mount);
}

export function putFiles(root: string, files: [path: string, content: string][], areExecutable = false): void {
  for (const [path, content] of files) {
    const bytes = Buffer.from(content, 'base64');
    const mode = areExecutable || bytes.toString('latin1', 0, 2) === '#!' ? 0o755 : 0o644;
    // The supervisor may write where a program may not, so it follows no link that one has left.
    if (hasLinkAbove(root, path)) throw new Error(`A folder of ${path} was replaced by a link.`);
    fs.mkdirSync(dirname(join(root, path)), { recursive: true });
    if (fs.lstatSync(join(root, path), { throwIfNoEntry: false })) fs.unlinkSync(join(root, path));
    fs.writeFileSync(join(root, path), bytes, { mode, flag: 'wx' });
  }
}

/** Null unless it is a regular file of a sensible size. */
export function getFile(root: string, path: string): string | null {
  try {
    if (hasLinkAbove(root, path)) return null;
    const stats = fs.lstatSync(join(root, path));
    return stats.isFile() && stats.size <= LARGEST_REPORT ? fs.readFileSync(join(root, path), 'base64') : null;
  } catch {
    return null;
  }
}

function hasLinkAbove(root: string, path: string): boolean {
  const folder = dirname(path);
  if (folder === dirname(folder)) return false;
  const stats = fs.lstatSync(join(root, folder), { throwIfNoEntry: false });
  return stats?.isSymbolicLink() === true || hasLinkAbove(root, folder);
}

/** System V objects and queues outlast their processes, and so does a closed connection, whose port stays taken for a minute. */
export function hasKernelState(): boolean {
  const hasRows = (table: string): boolean => readProc(`sysvipc/${table}`).trim().includes('\n');
  const hasQueues = attempt(() => fs.readdirSync('/dev/mqueue').length > 0, true);
  return ['shm', 'msg', 'sem'].some(hasRows) || hasQueues || /^\s*lo:\s*[1-9]/m.test(readProc('net/dev'));
}

function empty(folder: string, kept: string[]): void {
  fs.chmodSync(folder, 0o700);
  fs.utimesSync(folder, new Date(), new Date());
  for (const entry of fs.readdirSync(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    if (kept.includes(path)) continue;
    if (entry.isDirectory()) empty(path, kept);
    if (!entry.isDirectory()) fs.unlinkSync(path);
    else if (!kept.some((inner) => inner.startsWith(`${path}/`))) fs.rmdirSync(path);
  }
}
