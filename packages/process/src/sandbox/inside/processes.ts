import { existsSync, readdirSync, readFileSync } from 'node:fs';

export interface ProcessStat {
  pid: number;
  state: string;
  parent: number;
  session: number;
  threads: number;
  virtualBytes: number;
  ownCpuMs: number;
  /** Of the children that it has waited for. */
  reapedCpuMs: number;
  ownFaults: number;
  reapedFaults: number;
}

export const HAS_PROC = existsSync('/proc/self/stat');

// USER_HZ is 100 on every Linux that Bun runs on.
const MS_PER_TICK = 10;

/** The supervisor and all that it started. Unconfined, that is the session which the supervisor leads. */
export function listProcesses(confined: boolean): ProcessStat[] {
  if (!HAS_PROC) return [];
  return readdirSync('/proc')
    .filter((name) => /^\d+$/.test(name))
    .flatMap((pid) => readStat(pid) ?? [])
    .filter(({ session }) => confined || session === process.pid);
}

export function isOurs({ pid }: { pid: number }): boolean {
  return pid === 1 || pid === process.pid;
}

export function listThreads(pid: number): ProcessStat[] {
  return attempt(() => readdirSync(`/proc/${pid}/task`), []).flatMap((id) => readStat(`${pid}/task/${id}`) ?? []);
}

/** Whether any thread runs, or waits for a CPU or a disk. */
export function isBusy(stat: ProcessStat): boolean {
  return isRunnable(stat) || (stat.threads > 1 && listThreads(stat.pid).some(isRunnable));
}

export function isRunnable({ state }: ProcessStat): boolean {
  return state === 'R' || state === 'D';
}

/** The most memory that the supervisor has used; unbounded where that is not known. */
export function ownPeakBytes(): number {
  const kb = /^VmHWM:\s*(\d+)/m.exec(readProc('self/status'))?.[1];
  return kb === undefined ? Number.POSITIVE_INFINITY : Number(kb) * 1024;
}

/** Kills all that the supervisor started, but for `spare`. */
export async function killAll(confined: boolean, spare: readonly number[] = []): Promise<void> {
  const stopped = new Set<number>();
  for (let round = 0; round < 1000; round++) {
    const pids = listLiving(confined).filter((pid) => !spare.includes(pid));
    if (pids.length === 0) return;
    // A fork loop refills the places of the killed, so everything is stopped first.
    const running = pids.filter((pid) => !stopped.has(pid));
    for (const pid of running) stopped.add(pid);
    const [targets, signal] = running.length > 0 ? [running, 'SIGSTOP'] : [pids, 'SIGKILL'];
    for (const pid of targets) attempt(() => process.kill(pid, signal), true);
    // A process needs a CPU to end, which a busy machine may be slow to give.
    if (running.length === 0) await Bun.sleep(2 + round / 10);
  }
  throw new Error('Some processes could not be ended.');
}

export function listLiving(confined: boolean): number[] {
  if (HAS_PROC) {
    return listProcesses(confined)
      .filter((stat) => !isOurs(stat) && (stat.state !== 'Z' || stat.threads > 1))
      .map(({ pid }) => pid);
  }
  const { stdout } = Bun.spawnSync(['/usr/bin/pgrep', '-g', String(process.pid)]);
  return stdout
    .toString()
    .split('\n')
    .map(Number)
    .filter((pid) => pid > 0 && !isOurs({ pid }));
}

function readStat(folder: string): ProcessStat | undefined {
  const text = readProc(`${folder}/stat`);
  if (!text) return undefined;
  const fields = text.slice(text.lastIndexOf(')') + 2).split(' ');
  // Numbered as in proc_pid_stat(5).
  const field = (number: number): number => Number(fields[number - 3]);
  return {
    pid: Number.parseInt(text, 10),
    state: fields[0] ?? '',
    parent: field(4),
    session: field(6),
    threads: field(20),
    virtualBytes: field(23),
    ownCpuMs: (field(14) + field(15)) * MS_PER_TICK,
    reapedCpuMs: (field(16) + field(17)) * MS_PER_TICK,
    ownFaults: field(10) + field(12),
    reapedFaults: field(11) + field(13),
  };
}

/** Empty when the file is not there. */
export function readProc(path: string): string {
  return attempt(() => readFileSync(`/proc/${path}`, 'latin1'), '');
}

/** A process may end at any moment. */
export function attempt<T>(action: () => T, fallback: T): T {
  try {
    return action();
  } catch {
    return fallback;
  }
}
