import { statfsSync } from 'node:fs';
import type { Allowance, Excess, Setup } from './messages.ts';
import { HAS_PROC, isBusy, isOurs, listProcesses, memoryUsed, type ProcessStat } from './processes.ts';

const POLL_MS = 40;

export interface Meter {
  /** Settles at the first limit that is passed. */
  exceeded: Promise<void>;
  countOutput(bytes: number): void;
  stop(): { excess: Excess | null; timeMs: number };
}

/** Watches what all processes of the sandbox use together. Without /proc, time is wall time and memory is unwatched. */
export function startMeter(setup: Setup, allowance: Allowance): Meter {
  const { promise: exceeded, resolve } = Promise.withResolvers<void>();
  const cpuBefore = cpuMs(listProcesses(setup.confined));
  let excess: Excess | null = null;
  let [cpu, idle, output, polledAt] = [0, 0, 0, performance.now()];

  const exceed = (limit: Excess): void => {
    excess ??= limit;
    resolve();
  };
  const measureTime = (all: ProcessStat[]): void => {
    cpu = Math.max(cpu, cpuMs(all) - cpuBefore);
    if (cpu + idle > allowance.timeMs) exceed('time');
  };
  const timer = setInterval(() => {
    const all = listProcesses(setup.confined);
    const theirs = all.filter((stat) => !isOurs(stat));
    const elapsed = performance.now() - polledAt;
    polledAt += elapsed;
    // A late poll shows that the machine was busy or asleep, which says nothing of the program.
    if (!theirs.some(isBusy)) idle += HAS_PROC ? Math.min(elapsed, 2 * POLL_MS) : elapsed;
    measureTime(all);
    if (theirs.reduce((sum, stat) => sum + memoryUsed(stat), 0) > allowance.memoryBytes) exceed('memory');
    if (setup.confined && [setup.root, ...setup.scratch].some((f) => usedBytes(f) > setup.diskBytes)) exceed('disk');
  }, POLL_MS);

  return {
    exceeded,
    countOutput(bytes) {
      output += bytes;
      if (output > allowance.outputBytes) exceed('output');
    },
    stop() {
      clearInterval(timer);
      measureTime(listProcesses(setup.confined));
      return { excess, timeMs: Math.round(cpu + idle) };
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
