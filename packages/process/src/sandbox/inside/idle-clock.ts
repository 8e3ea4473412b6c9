// The supervisor's half of the idle clock. It works out how much time the programs have lost to a busy machine, and
// idle-clock.c takes that off every clock that they read.
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import type { Setup } from './messages.ts';
import { isOurs, isRunnable, listProcesses, listThreads, readProc } from './processes.ts';

const FOLDER = 'clock';
const TICK_MS = 5;
/** How far the clock may run on by itself after a tick. */
const LEAD_MS = TICK_MS + 2;
/** The kernel adds up a thread's CPU time in steps, so one tick may get what belongs to the last. */
const CARRIED_MS = 10;
const [LOST, CEILING] = [0, 1];
const NO_CEILING = 2n ** 63n - 1n;

interface ThreadTime {
  ranMs: number;
  waitedMs: number;
}

let page: BigInt64Array | undefined;

/** Where the clock's files are, once it is installed. */
export function clockFolders(root: string): string[] {
  return page ? [join(root, FOLDER)] : [];
}

/** Compiles the library, and gives the command that starts a program with it. Empty on a machine that cannot. */
export async function installIdleClock({ root, dropCapability }: Setup): Promise<string[]> {
  if (!Bun.which('cc') || !existsSync('/proc/self/schedstat')) return [];
  const folder = join(root, FOLDER);
  const [source, library, file] = [join(import.meta.dirname, 'idle-clock.c'), `${folder}/clock.so`, `${folder}/page`];
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder);
  const options = ['-shared', '-fPIC', '-pthread', `-DPAGE=${JSON.stringify(file)}`, '-o', library, source, '-ldl'];
  const compiler = Bun.spawn([...dropCapability, 'cc', ...options], { stdout: 'ignore', stderr: 'ignore' });
  if ((await compiler.exited) !== 0) return [];
  writeFileSync(file, BigInt64Array.of(0n, NO_CEILING, 0n));
  page = new BigInt64Array(Bun.mmap(file).buffer);
  // AddressSanitizer would refuse to start after another library.
  return ['/usr/bin/env', `LD_PRELOAD=${library}`, 'ASAN_OPTIONS=verify_asan_link_order=0'];
}

/** Keeps the clock, if there is one, until the function that it returns is called. It then catches up with the real one. */
export function keepIdleClock(confined: boolean): () => void {
  const shared = page;
  if (!shared) return () => {};
  let before = readThreads(confined);
  let [lostMs, shownMs] = [0, 0];
  const timer = setInterval(() => {
    const now = readThreads(confined);
    lostMs = Math.max(lostMs + now.atMs - before.atMs - idleProgressMs(before, now), shownMs - CARRIED_MS);
    shownMs = Math.max(shownMs, lostMs);
    before = now;
    publish();
  }, TICK_MS);
  const publish = (): void => {
    Atomics.store(shared, LOST, toNanos(shownMs));
    Atomics.store(shared, CEILING, toNanos(before.atMs - shownMs + LEAD_MS));
  };
  publish();
  return () => {
    clearInterval(timer);
    Atomics.store(shared, LOST, 0n);
    Atomics.store(shared, CEILING, NO_CEILING);
  };
}

type Reading = { atMs: number; isBusy: boolean; times: Map<number, ThreadTime> };

/** What an idle machine would have taken for that which happened between two readings. */
function idleProgressMs(before: Reading, now: Reading): number {
  const changes = (figure: keyof ThreadTime): number[] =>
    [...now.times].map(([id, time]) => time[figure] - (before.times.get(id)?.[figure] ?? 0));
  const ran = changes('ranMs');
  const worked = Math.max(...ran, ran.reduce((sum, each) => sum + each, 0) / availableParallelism());
  // The kernel counts a wait for a CPU only once it is over, so only work counts while a thread may be waiting.
  return now.isBusy ? worked : Math.max(worked, now.atMs - before.atMs - Math.max(0, ...changes('waitedMs')));
}

function readThreads(confined: boolean): Reading {
  const reading: Reading = { atMs: performance.timeOrigin + performance.now(), isBusy: false, times: new Map() };
  for (const { pid } of listProcesses(confined).filter((stat) => !isOurs(stat)))
    for (const thread of listThreads(pid)) {
      const [ran, waited] = readProc(`${pid}/task/${thread.pid}/schedstat`).split(' ');
      if (waited) reading.times.set(thread.pid, { ranMs: Number(ran) / 1e6, waitedMs: Number(waited) / 1e6 });
      reading.isBusy ||= isRunnable(thread);
    }
  return reading;
}

function toNanos(ms: number): bigint {
  return BigInt(Math.round(ms * 1e6));
}
