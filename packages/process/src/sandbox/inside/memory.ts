import { readdirSync, readlinkSync, statSync } from 'node:fs';
import { attempt, listThreads, type ProcessStat, readProc } from './processes.ts';

const MEMORY_FILE = '/memfd:';
const MAPPED_MEMORY_FILE = /^(\w+)-(\w+) \S+ \S+ \S+ (\d+) +\/memfd:/gm;
/** Shared memory without a file goes by this name. Every other kind is counted through its file or segment. */
const ANONYMOUS_SHARE = /(?:\/dev\/zero \(deleted\)|\[anon_shmem:.*)\n[\s\S]*?^Pss:\s*(\d+)/gm;

/** Quick to read, and never too low: a page counts once for each process that has it. */
export function residentBytes(processes: ProcessStat[]): number {
  return sum(processes.map(({ pid }) => kilobytes(readProc(`${pid}/status`), /^Rss(?:Anon|Shmem):\s*(\d+)/gm)));
}

/** The memory that has no file, with each page counted once. The kernel walks every page for this. */
export function proportionalBytes(processes: ProcessStat[]): number {
  const counted = processes.filter((each) => !borrowsMemory(each, processes));
  return sum(
    counted.map(({ pid, threads }) => {
      // A process whose first thread has ended shows its memory only through another.
      const folder = threads > 1 ? `${pid}/task/${listThreads(pid).at(-1)?.pid}` : pid;
      const totals = readProc(`${folder}/smaps_rollup`);
      const hasShared = kilobytes(totals, /^Pss_Shmem:\s*(\d+)/gm) > 0;
      const shared = hasShared ? kilobytes(readProc(`${folder}/smaps`), ANONYMOUS_SHARE) : 0;
      return kilobytes(totals, /^Pss_Anon:\s*(\d+)/gm) + shared;
    }),
  );
}

/** Of the files from `memfd_create`. The kernel tells the size only of an open one, so a closed one counts as far as it is mapped. */
export function memoryFileBytes(processes: ProcessStat[]): number {
  const sizes = new Map<number, number>();
  for (const { pid } of processes)
    for (const [, start, end, inode] of readProc(`${pid}/maps`).matchAll(MAPPED_MEMORY_FILE)) {
      const length = Number(BigInt(`0x${end}`) - BigInt(`0x${start}`));
      sizes.set(Number(inode), Math.max(length, sizes.get(Number(inode)) ?? 0));
    }
  for (const { pid } of processes)
    for (const descriptor of attempt(() => readdirSync(`/proc/${pid}/fd`), [])) {
      const link = `/proc/${pid}/fd/${descriptor}`;
      const file = attempt(() => (readlinkSync(link).startsWith(MEMORY_FILE) ? statSync(link) : undefined), undefined);
      if (file) sizes.set(file.ino, file.blocks * 512);
    }
  return sum([...sizes.values()]);
}

/** Of the sandbox's System V segments, attached or not. */
export function segmentBytes(): number {
  const [header = [], ...rows] = readProc('sysvipc/shm')
    .trim()
    .split('\n')
    .map((line) => line.trim().split(/\s+/));
  return sum(rows.map((row) => Number(row[header.indexOf('rss')])));
}

/** Between `vfork` and `exec` a child runs in the memory of its parent, which waits for it. */
function borrowsMemory(child: ProcessStat, processes: ProcessStat[]): boolean {
  const parent = processes.find(({ pid }) => pid === child.parent);
  return parent?.virtualBytes === child.virtualBytes && listThreads(parent.pid).some(({ state }) => state === 'D');
}

function kilobytes(text: string, pattern: RegExp): number {
  return 1024 * sum([...text.matchAll(pattern)].map(([, figure]) => Number(figure)));
}

function sum(numbers: number[]): number {
  return numbers.reduce((total, each) => total + each, 0);
}
