import { lstatSync, type Stats, statfsSync } from 'node:fs';
import { keepIdleClock } from './idle-clock.ts';
import {
  filledBytes,
  mappedCapacities,
  openMemoryFiles,
  proportionalBytes,
  residentBytes,
  segmentBytes,
  sum,
} from './memory.ts';
import type { Allowance, Excess, Finished, Setup } from './messages.ts';
import { attempt, HAS_PROC, isBusy, isOurs, listProcesses, type ProcessStat } from './processes.ts';
import { hasKernelState } from './workspace.ts';

const POLL_MS = 40;
/** After an exact count of memory, the next waits so many times as long as that one took, up to a limit. */
const [COUNT_PAUSE, LONGEST_PAUSE_MS] = [5, 500];

export type Usage = Pick<Finished, 'excess' | 'timeMs' | 'waitedMs' | 'leftState'>;

export interface Meter {
  /** Settles at the first limit that is passed. */
  exceeded: Promise<void>;
  countOutput(bytes: number): void;
  stop(): Usage;
}

/**
 * Watches what all processes of the sandbox use together. Without /proc, time is wall time and memory is unwatched.
 * The files that are there already, and `outputFile`, are not the program's memory. That file is output.
 */
export function startMeter(setup: Setup, allowance: Allowance, outputFile?: string): Meter {
  const { promise: exceeded, resolve } = Promise.withResolvers<void>();
  const before = listProcesses(setup.confined);
  const [cpuBefore, filledBefore] = [cpuMs(before), filledBytes(before)];
  const folders = setup.confined ? [setup.root, ...setup.scratch] : [];
  const folderBytes = (): number => sum(folders.map(usedBytes));
  const givenBytes = folderBytes();
  const releaseClock = keepIdleClock(setup.confined);
  const begunAt = performance.now();
  let capacities = new Map<number, number>();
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
  const outputStats = (): Stats | undefined =>
    outputFile ? attempt(() => lstatSync(outputFile), undefined) : undefined;
  const writtenBytes = (): number => Math.max(0, folderBytes() - givenBytes - (outputStats()?.blocks ?? 0) * 512);
  const measureOutput = (): void => {
    if ((outputStats()?.size ?? 0) > allowance.outputBytes) exceed('output');
  };
  const measureMemory = (all: ProcessStat[], theirs: ProcessStat[]): void => {
    const open = openMemoryFiles(theirs);
    capacities = mappedCapacities(theirs, open, capacities, setup.fileBytes);
    const capacity = sum(capacities.values());
    const stored = sum(open.values()) + (setup.confined ? writtenBytes() + segmentBytes() : 0);
    const room = allowance.memoryBytes - stored;
    const startedAt = performance.now();
    if (startedAt < countAt || residentBytes(theirs) + capacity <= room) return;
    const filled = capacity > 0 ? filledBytes(all) - filledBefore : 0;
    const count = (): number => {
      const { own, huge, shared } = proportionalBytes(theirs);
      // What was filled and shows nowhere else may be in the mappings. A huge page took only one fault.
      const unexplained = filled - stored - Math.max(0, own - huge);
      return own + Math.max(shared, Math.min(capacity, unexplained));
    };
    // A process that ends during a count leaves its share to those that are read later, so a second count must agree.
    if (count() > room && count() > room) exceed('memory');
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
    measureOutput();
    measureMemory(all, theirs);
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
      measureOutput();
      return {
        excess,
        leftState: setup.confined && (writtenBytes() > 0 || hasKernelState()),
        timeMs: Math.round(cpu + idle),
        waitedMs: Math.max(0, performance.now() - begunAt - cpu - idle),
      };
    },
  };
}

function cpuMs(all: ProcessStat[]): number {
  return sum(all.map((stat) => stat.reapedCpuMs + (isOurs(stat) ? 0 : stat.ownCpuMs)));
}

function usedBytes(folder: string): number {
  const { blocks, bfree, bsize, files, ffree } = statfsSync(folder);
  // An empty file takes no block, but it does take kernel memory.
  return (blocks - bfree) * bsize + (files - ffree) * 1024;
}
