import type { Sandbox } from '@exgen/process';
import { MachineFault } from './machine-fault.ts';

/** How every framework words the end of a test's own time, and what ends a program whose alarm rings. */
const TIMED_OUT = /time(d |-)?out|SIGALRM/i;
/** Code that can fail by the clock without saying so. A timeout in an annotation always says so. */
const READS_CLOCK =
  /(?<!@[\w.]{0,60})timeout|timeunit|sleep|alarm|itimer|timer\b|timeit|nanotime|nanoseconds|currenttime|perf_counter|monotonic|hrtime|gettime|chrono|stopwatch|awaitility|\b(time|time_ns|clock|now|utcnow|date)\s*\(|\.(join|wait)\(\s*\d/i;

/** Below both, waiting is no more than on an idle machine. */
const [SHORT_WAIT_MS, SHORT_WAIT_SHARE] = [100, 0.25];

const MOST_TRIES = 5;

/** Whether a failure with these messages, of code with these sources, could come from a clock. */
export function mayBeClock(messages: Iterable<string | undefined>, sources: Iterable<string>): boolean {
  return (
    Iterator.from(messages).some((message = '') => TIMED_OUT.test(message)) ||
    Iterator.from(sources).some((source) => READS_CLOCK.test(source))
  );
}

/**
 * A failure that could come from a clock counts only on the sandbox's idle clock, which then stays on. The machine's load
 * plays no part in that choice, or it would have a part in the result.
 */
export async function asOnIdleMachine<T>(
  sandbox: Sandbox,
  run: () => Promise<T>,
  failsByClock: (result: T) => boolean,
): Promise<T> {
  const before = sandbox.spent;
  const result = await run();
  if (sandbox.hasIdleClock || !failsByClock(result)) return result;
  if (await sandbox.useIdleClock()) return run();
  if (hardlyWaited(sandbox, before)) return result;
  throw new MachineFault(
    'A test that may depend on the clock failed while this machine was busy, so the result says nothing. Try again ' +
      'with less load, or install a compiler as /usr/bin/cc, with which exgen takes the load off the clock.',
  );
}

/** For programs that the idle clock cannot reach. A failure that could come from a clock counts only in a quiet run. */
export async function inQuietRun<T>(
  sandbox: Sandbox,
  run: () => Promise<T>,
  failsByClock: (result: T) => boolean,
): Promise<T> {
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    const before = sandbox.spent;
    const result = await run();
    if (!failsByClock(result) || hardlyWaited(sandbox, before)) return result;
  }
  throw new MachineFault(
    'A test that may depend on the clock failed while this machine was busy, so the result says nothing. Try again with less load.',
  );
}

function hardlyWaited({ spent }: Sandbox, before: Sandbox['spent']): boolean {
  return spent.waitedMs - before.waitedMs < Math.max(SHORT_WAIT_MS, SHORT_WAIT_SHARE * (spent.timeMs - before.timeMs));
}
