import { lstatSync, statfsSync } from 'node:fs';
import { keepIdleClock } from './idle-clock.ts';
import { memoryFileBytes, proportionalBytes, residentBytes, segmentBytes } from './memory.ts';
import type { Allowance, Excess, Finished, Setup } from './messages.ts';
import { attempt, HAS_PROC, isBusy, isOurs, listProcesses, type ProcessStat } from './processes.ts';

const POLL_MS = 40;
/** After an exact count of memory, the next waits so many times as long as that one took, up to a limit. */
const [COUNT_PAUSE, LONGEST_PAUSE_MS] = [5, 500];

export type Usage = Pick<Finished, 'excess' | 'timeMs' | 'waitedMs'>;

export interface Meter {
  /** Settles at the first limit that is passed. */
  exceeded: Promise<void>;
  countOutput(bytes: number): void;
  stop(): Usage;
}

/**
 * Watches what all processes of the sandbox use together. Without /proc, time is wall time and memory is unwatched.
 * The files that are there already, and `outputFile`, are not the program's memory.
 */
export function startMeter(setup: Setup, allowance: Allowance, outputFile?: string): Meter {
  const { promise: exceeded, resolve } = Promise.withResolvers<void>();
  const cpuBefore = cpuMs(listProcesses(setup.confined));
  const folders = setup.confined ? [setup.root, ...setup.scratch] : [];
  const folderBytes = (): number => folders.reduce((sum, folder) => sum + usedBytes(folder), 0);
  const givenBytes = folderBytes();
  const releaseClock = keepIdleClock(setup.confined);
  const begunAt = performance.now();
  let excess: Excess | null = null;
  let [cpu, idle, output, countAt, polledAt] = [0, 0, 0, 0, begunAt];

  const exceed = (limit: Excess): void => {
    excess ??= limit;
    resolve();
  };
  const measureTime = (all: ProcessStat[]): void => {
    cpu = Math.max(cpu, cpuMs(all) - cpuBefore);
    if (cpu + idle > allowance.timeMs) exceed('time');
  };
  const measureMemory = (theirs: ProcessStat[]): void => {
    const outputBytes = outputFile ? attempt(() => lstatSync(outputFile).blocks * 512, 0) : 0;
    const stored = setup.confined ? Math.max(0, folderBytes() - givenBytes - outputBytes) + segmentBytes() : 0;
    const room = allowance.memoryBytes - stored - memoryFileBytes(theirs);
    const startedAt = performance.now();
    if (startedAt < countAt || residentBytes(theirs) <= room) return;
    // A process that ends during a count leaves its share to those that are read later, so a second count must agree.
    if (proportionalBytes(theirs) > room && proportionalBytes(theirs) > room) exceed('memory');
    countAt = performance.now() + Math.min(COUNT_PAUSE * (performance.now() - startedAt), LONGEST_PAUSE_MS);
  };
  const timer = setInterval(() => {
    const all = listProcesses(setup.confined);
    const theirs = all.filter((stat) => !isOurs(stat));
    const elapsed = performance.now() - polledAt;
    polledAt += elapsed;
    // A late poll shows that the machine was busy or asleep, which says nothing of the program.
    if (!theirs.some(isBusy)) idle += HAS_PROC ? Math.min(elapsed, 2 * POLL_MS) : elapsed;
    measureTime(all);
    measureMemory(theirs);
    if (folders.some((folder) => usedBytes(folder) > setup.diskBytes)) exceed('disk');
  }, POLL_MS);

  return {
    exceeded,
    countOutput(bytes) {
      output += bytes;
      if (output > allowance.outputBytes) exceed('output');
    },
    stop() {
      clearInterval(timer);
      releaseClock();
      measureTime(listProcesses(setup.confined));
      return {
        excess,
        timeMs: Math.round(cpu + idle),
        waitedMs: Math.max(0, performance.now() - begunAt - cpu - idle),
      };
    },
  };
}

function cpuMs(all: ProcessStat[]): number {
  return all.reduce((sum, stat) => sum + stat.reapedCpuMs + (isOurs(stat) ? 0 : stat.ownCpuMs), 0);
}

function usedBytes(folder: string): number {
  const { blocks, bfree, bsize, files, ffree } = statfsSync(folder);
  // An empty file takes no block, but it does take kernel memory.
  return (blocks - bfree) * bsize + (files - ffree) * 1024;
}
