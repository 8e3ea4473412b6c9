import { readFileSync } from 'node:fs';
import { findTagged, signalProcess } from '@exgen/process';

/** As `kill -9` does; as a shutdown or a batch scheduler does; and as the end of a container does. */
export const MANNERS = ['SIGKILL to exgen', 'SIGTERM to every process', 'SIGKILL to every process'] as const;
export type Manner = (typeof MANNERS)[number];

const EXIT_TIMEOUT_MS = 20_000;

/** Returns the processes of its tree, which carry `tag`. */
export function kill(child: Bun.Subprocess, tag: string, manner: Manner): number[] {
  // Stopped, it starts nothing while its descendants are listed.
  child.kill('SIGSTOP');
  const tree = findTagged(tag);
  if (manner !== 'SIGKILL to exgen') child.kill('SIGCONT');
  const signal = manner === 'SIGTERM to every process' ? 'SIGTERM' : 'SIGKILL';
  // exgen comes last, so that it may see the others die.
  if (manner !== 'SIGKILL to exgen') for (const pid of tree) if (pid !== child.pid) signalProcess(pid, signal);
  child.kill(signal);
  return tree;
}

/** The commands of the processes that do not end. */
export async function survivors(pids: readonly number[]): Promise<string[]> {
  for (const deadline = performance.now() + EXIT_TIMEOUT_MS; ; await Bun.sleep(20)) {
    const alive = pids.flatMap((pid) => commandLine(pid) || []);
    if (alive.length === 0 || performance.now() > deadline) return alive;
  }
}

/** Empty once it has ended, also where nothing reaps it. */
function commandLine(pid: number): string {
  try {
    return readFileSync(`/proc/${pid}/cmdline`, 'utf8').replaceAll('\0', ' ');
  } catch {
    return '';
  }
}
