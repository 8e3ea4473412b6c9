// Timers for a replay. They fire in their order without waiting, so that no outcome depends on the machine's speed.
interface Timer {
  dueMs: number;
  everyMs: number | undefined;
  fire(): void;
}

const timers = new Set<Timer>();
const { setImmediate: nextTurn } = globalThis;
let nowMs = 0;

export function replaceTimers(): void {
  const starter =
    (repeats: boolean) =>
    (callback: (...args: unknown[]) => void, delay?: unknown, ...args: unknown[]): Timer => {
      const ms = Math.max(1, Number(delay) || 0);
      const timer = {
        dueMs: nowMs + ms,
        everyMs: repeats ? ms : undefined,
        fire: () => callback(...args),
        unref: () => timer,
      };
      timers.add(timer);
      return timer;
    };
  const clear = (timer: Timer): boolean => timers.delete(timer);
  Object.assign(globalThis, {
    setTimeout: starter(false),
    setInterval: starter(true),
    setImmediate: (callback: () => void, ...args: unknown[]) => starter(false)(callback, 0, ...args),
    clearTimeout: clear,
    clearInterval: clear,
    clearImmediate: clear,
  });
}

export function dropTimers(): void {
  timers.clear();
}

/** Fires timers until the promise is settled. False if none is left before that. `tick` may throw to end it. */
export async function settles(promise: Promise<unknown>, tick: () => void): Promise<boolean> {
  for (;;) {
    if (Bun.peek.status(promise) === 'pending') await new Promise(nextTurn);
    if (Bun.peek.status(promise) !== 'pending') return true;
    const [next] = [...timers].sort((a, b) => a.dueMs - b.dueMs);
    if (!next) return false;
    nowMs = next.dueMs;
    if (next.everyMs) next.dueMs += next.everyMs;
    else timers.delete(next);
    tick();
    next.fire();
  }
}
