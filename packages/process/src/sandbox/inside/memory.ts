import { readdirSync, readlinkSync, statfsSync, statSync } from 'node:fs';
import { attempt, isOurs, listThreads, type ProcessStat, readProc } from './processes.ts';

const MEMORY_FILE = '/memfd:';
const MAPPED_SHARE = /^(\w+)-(\w+) \S+ (\w+) \S+ (\d+) +(\/memfd:|\/dev\/zero \(deleted\)|\[anon_shmem:)/gm;
/** Shared memory without a file goes by this name. Every other kind is counted through its file or segment. */
const ANONYMOUS_SHARE = /(?:\/dev\/zero \(deleted\)|\[anon_shmem:.*)\n[\s\S]*?^Pss:\s*(\d+)/gm;

/** Quick to read, and never too low: a page counts once for each process that has it. */
export function residentBytes(processes: ProcessStat[]): number {
  return sum(
    processes.map((stat) => kilobytes(readProc(`${procFolder(stat)}/status`), /^Rss(?:Anon|Shmem):\s*(\d+)/gm)),
  );
}

/** The memory that has no file, with each page counted once. The kernel walks every page for this. */
export function proportionalBytes(processes: ProcessStat[]): { own: number; huge: number; shared: number } {
  const bytes = { own: 0, huge: 0, shared: 0 };
  for (const stat of processes.filter((each) => !borrowsMemory(each, processes))) {
    const folder = procFolder(stat);
    const totals = readProc(`${folder}/smaps_rollup`);
    bytes.own += kilobytes(totals, /^Pss_Anon:\s*(\d+)/gm);
    bytes.huge += kilobytes(totals, /^AnonHugePages:\s*(\d+)/gm);
    if (kilobytes(totals, /^Pss_Shmem:\s*(\d+)/gm) > 0)
      bytes.shared += kilobytes(readProc(`${folder}/smaps`), ANONYMOUS_SHARE);
  }
  return bytes;
}

/** The size of each open file from `memfd_create`, by its inode. */
export function openMemoryFiles(processes: ProcessStat[]): Map<number, number> {
  const sizes = new Map<number, number>();
  for (const folder of processes.map(procFolder))
    for (const descriptor of attempt(() => readdirSync(`/proc/${folder}/fd`), [])) {
      const link = `/proc/${folder}/fd/${descriptor}`;
      const file = attempt(() => (readlinkSync(link).startsWith(MEMORY_FILE) ? statSync(link) : undefined), undefined);
      if (file) sizes.set(file.ino, file.blocks * 512);
    }
  return sizes;
}

/**
 * The most that each shared mapping and each closed memory file can hold, by its inode. They keep pages that no page
 * table shows, and only the machine's root may ask how many. One that was larger `earlier` still holds the rest.
 */
export function mappedCapacities(
  processes: ProcessStat[],
  open: ReadonlyMap<number, number>,
  earlier: ReadonlyMap<number, number>,
  fileBytes: number,
): Map<number, number> {
  const capacities = new Map<number, number>();
  for (const folder of processes.map(procFolder))
    for (const [, start, end, offset, number, name] of readProc(`${folder}/maps`).matchAll(MAPPED_SHARE)) {
      const inode = Number(number);
      if (open.has(inode)) continue;
      const extent = Number(BigInt(`0x${end}`) - BigInt(`0x${start}`) + BigInt(`0x${offset}`));
      const known = capacities.get(inode) ?? earlier.get(inode) ?? 0;
      capacities.set(inode, name === MEMORY_FILE ? fileBytes : Math.max(extent, known));
    }
  return capacities;
}

/** The most memory that these processes and their ended children can have filled: a page takes a fault or a write. */
export function filledBytes(all: ProcessStat[]): number {
  return sum(
    all.map((stat) => {
      const [, bytes = 0, writes = 0] = /^wchar: (\d+).*^syscw: (\d+)/ms.exec(readProc(`${stat.pid}/io`)) ?? [];
      const faults = stat.reapedFaults + (isOurs(stat) ? 0 : stat.ownFaults);
      return Number(bytes) + (faults + Number(writes)) * pageBytes();
    }),
  );
}

/** Of the sandbox's System V segments, attached or not. */
export function segmentBytes(): number {
  const [header = [], ...rows] = readProc('sysvipc/shm')
    .trim()
    .split('\n')
    .map((line) => line.trim().split(/\s+/));
  return sum(rows.map((row) => Number(row[header.indexOf('rss')])));
}

/** A process whose first thread has ended shows its memory only through another. */
function procFolder({ pid, state, threads }: ProcessStat): string {
  return state === 'Z' && threads > 1 ? `${pid}/task/${listThreads(pid).at(-1)?.pid}` : `${pid}`;
}

let page: number | undefined;

function pageBytes(): number {
  // The block of /proc is a page.
  page ??= statfsSync('/proc').bsize;
  return page;
}

/** Between `vfork` and `exec` a child runs in the memory of its parent, which waits for it. */
function borrowsMemory(child: ProcessStat, processes: ProcessStat[]): boolean {
  const parent = processes.find(({ pid }) => pid === child.parent);
  return parent?.virtualBytes === child.virtualBytes && listThreads(parent.pid).some(({ state }) => state === 'D');
}

function kilobytes(text: string, pattern: RegExp): number {
  return 1024 * sum([...text.matchAll(pattern)].map(([, figure]) => Number(figure)));
}

export function sum(numbers: Iterable<number>): number {
  return [...numbers].reduce((total, each) => total + each, 0);
}
