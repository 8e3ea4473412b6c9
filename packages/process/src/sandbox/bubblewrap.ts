import { lstatSync, readlinkSync, realpathSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isInside } from '@exgen/files';

export const SANDBOX_ROOT = '/sandbox';
const TEMPORARY_FOLDERS = ['/tmp', '/dev/shm'];
/** Shows the POSIX message queues as files, so that a wipe removes them. */
const QUEUE_FOLDER = '/dev/mqueue';
export const SCRATCH_FOLDERS = [...TEMPORARY_FOLDERS, QUEUE_FOLDER];

/** Hard limits, which the kernel enforces. Time, total memory and output are watched by the supervisor. */
export const HARD_LIMITS = {
  processes: 256,
  openFiles: 1024,
  fileBytes: 128 * 2 ** 20,
  diskBytes: 256 * 2 ** 20,
  /** Per process. It counts reserved stacks and buffers too, so it stands well above the limit on resident memory. */
  dataBytes: 4 * 2 ** 30,
};

/** Bun aborts when it cannot start a thread, so a fork loop must not be able to take the last places. */
const SUPERVISOR_THREADS = 64;

const NOBODY = '65534';
const SYSTEM_FOLDERS = ['/usr', '/bin', '/sbin', '/lib', '/lib32', '/lib64', '/libx32', '/nix/store'];
const SYSTEM_FILES = ['/etc/alternatives', '/etc/ld.so.cache'];

export interface Bubblewrap {
  bwrap: string;
  prlimit: string;
  setpriv: string;
  /** Whether it knows `--size` and `--disable-userns`, which came with 0.8. */
  modern: boolean;
}

/** The fewest mounts that show all of `paths`, each at its own path. */
export function mountsFor(paths: readonly string[]): string[] {
  const needed = [...new Set(paths)].filter((path) => !SYSTEM_FOLDERS.some((folder) => isInside(folder, path)));
  return needed.filter((path) => !needed.some((other) => other !== path && isInside(other, path))).sort();
}

/** The command line that runs `argv` with no network, no home and nothing but `env`. It reads a filter of system calls from descriptor 3. */
export function confine(
  tools: Bubblewrap,
  mounts: readonly string[],
  env: Record<string, string>,
  {
    processes,
    reservesMemory,
    links = {},
  }: { processes: number; reservesMemory: boolean; links?: Record<string, string> },
  argv: string[],
): string[] {
  const tmpfs = (folder: string): string[] => [
    ...(tools.modern ? ['--size', `${HARD_LIMITS.diskBytes}`] : []),
    '--tmpfs',
    folder,
  ];
  return [
    ...(process.getuid?.() === 0 ? dropRoot(tools.bwrap, tools.setpriv, mounts) : []),
    tools.bwrap,
    ...['--unshare-all', '--unshare-user', ...(tools.modern ? ['--disable-userns'] : [])],
    ...['--uid', NOBODY, '--gid', NOBODY, '--hostname', 'sandbox', '--die-with-parent', '--new-session', '--clearenv'],
    // It counts only inside. The kernel lets no process that lacks it trace the supervisor, or change its priority.
    ...['--cap-add', 'CAP_SYS_ADMIN', '--seccomp', '3'],
    ...Object.entries(env).flatMap(([name, value]) => ['--setenv', name, value]),
    ...SYSTEM_FOLDERS.flatMap(showSystemFolder),
    ...SYSTEM_FILES.flatMap((file) => ['--ro-bind-try', file, file]),
    ...['passwd', 'group', 'hosts'].flatMap((name) => ['--ro-bind', join(ETC_FOLDER, name), `/etc/${name}`]),
    ...['--proc', '/proc', '--dev', '/dev', '--mqueue', QUEUE_FOLDER],
    ...[SANDBOX_ROOT, ...TEMPORARY_FOLDERS].flatMap(tmpfs),
    ...mounts.flatMap((path) => ['--ro-bind', path, path]),
    ...Object.entries(links).flatMap(([path, target]) => ['--symlink', join(SANDBOX_ROOT, target), path]),
    // Otherwise these two stay writable, with no limit on their size.
    ...['--remount-ro', '/dev', '--remount-ro', '/', '--chdir', '/', '--'],
    // Set inside, the limit on processes counts this sandbox alone.
    ...[tools.prlimit, `--nproc=${processes + SUPERVISOR_THREADS}`, `--nofile=${HARD_LIMITS.openFiles}`, '--core=0'],
    ...[`--fsize=${HARD_LIMITS.fileBytes}`, ...(reservesMemory ? [] : [`--data=${HARD_LIMITS.dataBytes}`]), '--'],
    ...argv,
  ];
}

const ETC_FOLDER = join(import.meta.dirname, 'etc');

function showSystemFolder(folder: string): string[] {
  const stats = lstatSync(folder, { throwIfNoEntry: false });
  if (!stats) return [];
  return stats.isSymbolicLink() ? ['--symlink', readlinkSync(folder), folder] : ['--ro-bind', folder, folder];
}

/**
 * The limit on processes does not bind root, so bubblewrap starts as nobody. Where nobody cannot reach a mount, as
 * under /root, an outer bubblewrap first covers the closed folder with an open one that contains only what is needed.
 */
function dropRoot(bwrap: string, setpriv: string, mounts: readonly string[]): string[] {
  const asNobody = [setpriv, '--reuid', NOBODY, '--regid', NOBODY, '--clear-groups', '--'];
  const sources = [bwrap, ETC_FOLDER, ...mounts].flatMap((path) => [path, realpathSync(path)]);
  const hidden = mountsFor(sources).filter(closedAncestor);
  if (hidden.length === 0) return asNobody;
  const covers = new Set(hidden.map((path) => closedAncestor(path) as string));
  return [
    ...[bwrap, '--dev-bind', '/', '/', '--die-with-parent', '--chdir', '/'],
    ...[...covers].flatMap((folder) => ['--tmpfs', folder]),
    ...hidden.flatMap((path) => ['--dir', dirname(path), '--ro-bind', path, path]),
    '--',
    ...asNobody,
  ];
}

/** The topmost folder above `path` that other users may not enter. */
function closedAncestor(path: string): string | undefined {
  const parent = dirname(path);
  if (parent === '/') return undefined;
  return closedAncestor(parent) ?? (statSync(parent).mode & 0o001 ? undefined : parent);
}
