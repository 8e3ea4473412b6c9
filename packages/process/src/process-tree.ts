import { existsSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';

/** Descendants inherit this variable, which finds them after they have left their process group. */
export const TAG_VARIABLE = 'EXGEN_PROCESS_TAG';

/** No machine goes through all its process ids in this time. */
const BRIEF_MS = 250;
const MOST_IDS_TRIED = 200;

/** The first process of a tree, and `performance.now()` before it was started. */
interface Leader {
  pid: number;
  started: number;
}

export function signalGroup(leader: number, signal: NodeJS.Signals): void {
  signalProcess(-leader, signal);
}

/** Kills every process that carries `tag`, with its descendants, and waits until they are gone. Linux only. */
export async function killTagged(tag: string, leader?: Leader): Promise<void> {
  if (leader && idsSince(leader)?.every((pid) => !(existsSync(`/proc/${pid}`) && carries(pid, tag)))) return;
  for (let round = 0; round < 200; round++) {
    const pids = findTagged(tag);
    if (pids.length === 0) return;
    for (const pid of pids) signalProcess(pid, 'SIGKILL');
    await Bun.sleep(round === 0 ? 1 : 10);
  }
}

/** The processes that carry `tag`, and their descendants, which may have cleared their environment. */
export function findTagged(tag: string): number[] {
  const pids = allProcesses();
  const found = new Set(pids.filter((pid) => carries(pid, tag)));
  if (found.size === 0) return [];
  const children = Map.groupBy(pids, (pid) =>
    Number(
      readProc(`${pid}/stat`)
        .replace(/^.*\) \S /s, '')
        .split(' ')[0],
    ),
  );
  for (const pid of found) for (const child of children.get(pid) ?? []) found.add(child);
  return [...found];
}

/** Whether the program that `pid` started, through any number of `wrapper`s, runs or waits for a CPU or a disk. */
export function isAtWork(pid: number, wrapper: string): boolean {
  const [, name, state] = /^\d+ \((.*)\) (\S)/s.exec(readProc(`${pid}/stat`)) ?? [];
  if (name !== wrapper) return state === 'R' || state === 'D';
  return isAtWork(Number.parseInt(readProc(`${pid}/task/${pid}/children`), 10), wrapper);
}

/** The sockets that are a process's stdout and stderr. Bun makes a pair of its own for each pipe to a child. */
export function outputSockets(pid: number): string[] {
  return [1, 2].map((fd) => readLink(`/proc/${pid}/fd/${fd}`)).filter((target) => target.startsWith('socket:'));
}

/** The processes that have inherited one of these outputs, even if they have left the tree and shed its tag. */
export function findByOutputs(outputs: readonly string[]): number[] {
  // A child that was looked at too early still had exgen's own, which its neighbours share.
  const own = outputSockets(process.pid);
  const wanted = outputs.filter((each) => !own.includes(each));
  return allProcesses().filter((pid) => outputSockets(pid).some((each) => wanted.includes(each)));
}

export function signalProcess(pid: number, signal: NodeJS.Signals): void {
  try {
    process.kill(pid, signal);
  } catch {
    // It has ended already.
  }
}

/**
 * Linux hands out process ids in turn, so a brief process's descendants are among the few that followed its own. To look
 * at every process of the machine would cost more than such a process does. Undefined when that cannot be avoided.
 */
function idsSince({ pid, started }: Leader): number[] | undefined {
  const length = Number(readProc('sys/kernel/ns_last_pid')) - pid;
  const isKnown = length >= 0 && length <= MOST_IDS_TRIED && performance.now() - started < BRIEF_MS;
  return isKnown ? Array.from({ length }, (_, index) => pid + 1 + index) : undefined;
}

function allProcesses(): number[] {
  return process.platform === 'linux' ? readdirSync('/proc').map(Number).filter(Number.isInteger) : [];
}

function readLink(path: string): string {
  try {
    return readlinkSync(path);
  } catch {
    return '';
  }
}

function carries(pid: number, tag: string): boolean {
  return readProc(`${pid}/environ`).includes(`${TAG_VARIABLE}=${tag}\0`);
}

function readProc(path: string): string {
  try {
    return readFileSync(`/proc/${path}`, 'latin1');
  } catch {
    return '';
  }
}
