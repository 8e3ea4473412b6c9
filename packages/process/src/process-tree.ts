import { readdirSync, readFileSync } from 'node:fs';

/** Descendants inherit this variable, which finds them after they have left their process group. */
export const TAG_VARIABLE = 'EXGEN_PROCESS_TAG';

export function signalGroup(leader: number, signal: NodeJS.Signals): void {
  signalProcess(-leader, signal);
}

/** Kills every process that carries `tag`, with its descendants, and waits until they are gone. Linux only. */
export async function killTagged(tag: string): Promise<void> {
  for (let round = 0; round < 200; round++) {
    const pids = findTagged(tag);
    if (pids.length === 0) return;
    for (const pid of pids) signalProcess(pid, 'SIGKILL');
    await Bun.sleep(round === 0 ? 1 : 10);
  }
}

/** The processes that carry `tag`, and their descendants, which may have cleared their environment. */
export function findTagged(tag: string): number[] {
  if (process.platform !== 'linux') return [];
  const entry = `${TAG_VARIABLE}=${tag}\0`;
  const pids = readdirSync('/proc').map(Number).filter(Number.isInteger);
  const found = new Set(pids.filter((pid) => readProc(pid, 'environ').includes(entry)));
  if (found.size === 0) return [];
  const children = Map.groupBy(pids, (pid) =>
    Number(
      readProc(pid, 'stat')
        .replace(/^.*\) \S /s, '')
        .split(' ')[0],
    ),
  );
  for (const pid of found) for (const child of children.get(pid) ?? []) found.add(child);
  return [...found];
}

export function signalProcess(pid: number, signal: NodeJS.Signals): void {
  try {
    process.kill(pid, signal);
  } catch {
    // It has ended already.
  }
}

function readProc(pid: number, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'latin1');
  } catch {
    return '';
  }
}
