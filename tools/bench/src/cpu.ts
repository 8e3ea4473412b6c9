import { dlopen } from 'bun:ffi';
import { readFileSync } from 'node:fs';

const [PR_SET_CHILD_SUBREAPER, WNOHANG] = [36, 1];
const MS_PER_TICK = 10;

let libc: ReturnType<typeof adoptOrphans> | undefined;

/**
 * The CPU time of this process and of all its descendants that have ended; on Linux with glibc. Call it while no child
 * that Bun waits for is about to end.
 */
export async function treeCpuMs(): Promise<number> {
  libc ??= adoptOrphans();
  // A sandbox's last process outlives bubblewrap by a moment.
  await Bun.sleep(100);
  while (libc.waitpid(-1, null, WNOHANG) > 0);
  const stat = readFileSync('/proc/self/stat', 'latin1');
  // Fields 14 to 17 of proc_pid_stat(5): user and system time, then those of the children.
  const ticks = stat
    .slice(stat.lastIndexOf(')') + 2)
    .split(' ')
    .slice(11, 15);
  return ticks.reduce((sum, each) => sum + Number(each), 0) * MS_PER_TICK;
}

/** bubblewrap does not wait for the processes of a sandbox, so their time would otherwise go to init. */
function adoptOrphans(): { waitpid(pid: number, status: null, options: number): number } {
  const { symbols } = dlopen('libc.so.6', {
    prctl: { args: ['i32', 'u64'], returns: 'i32' },
    waitpid: { args: ['i32', 'ptr', 'i32'], returns: 'i32' },
  });
  symbols.prctl(PR_SET_CHILD_SUBREAPER, 1);
  return symbols;
}
